package dev.weir.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Shows the rules, the refused clients and the nodes, and unblocks clients. Nothing registers it: map it to a path of
 * your choice, with the init parameter {@code role} or with a check of your own. If it has both, both must hold. It
 * signs nobody in, so put that path behind the application's login. Anyone else gets an empty 403.
 */
public final class ConsoleServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final System.Logger LOG = System.getLogger("dev.weir");

    private final transient @Nullable Predicate<HttpServletRequest> check;
    private transient Predicate<HttpServletRequest> admits = request -> false;

    /** Serves users who are in the role that the init parameter {@code role} names. */
    public ConsoleServlet() {
        this.check = null;
    }

    /** Serves the requests that pass the check. */
    public ConsoleServlet(Predicate<HttpServletRequest> check) {
        this.check = requireNonNull(check, "The check is null.");
    }

    @Override
    public void init() throws ServletException {
        String role = requireNonNullElse(getInitParameter("role"), "").strip();
        if (role.isEmpty() && check == null) {
            throw new ServletException("Weir's console does not know whom to serve. Give it the init parameter role,"
                    + " such as admin, or make it with new ConsoleServlet(check).");
        }
        admits = request -> (role.isEmpty() || request.isUserInRole(role)) && (check == null || check.test(request));
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        request.setCharacterEncoding(UTF_8.name());
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("Content-Security-Policy", Page.POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        // With no-referrer, a browser would also keep the Origin of the page's own forms to itself.
        response.setHeader("Referrer-Policy", "same-origin");
        if (!admits.test(request) || isForeign(request)) {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        } else if (request.getMethod().matches("GET|HEAD|POST")) {
            super.service(request, response);
        } else {
            response.setHeader("Allow", "GET, HEAD, POST");
            response.setStatus(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Page page = new Page(limiter(), CsrfField.of(request));
        switch (parameter(request, "done")) {
            case "reset" -> page.say("good", "The client has a full allowance again, on every node.");
            case "nothing" ->
                page.say("plain", "There was nothing to reset: that client has used nothing of the rule.");
            default -> {}
        }
        try {
            if (!parameter(request, "path").isEmpty()) {
                page.explain(parameter(request, "method"), parameter(request, "path"));
            }
        } catch (IllegalArgumentException e) {
            fail(e, page, response);
        }
        send(page, response);
    }

    /** A look-up is posted too, so that no key gets into an access log or a browser's history. */
    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            if (request.getParameter("find") == null) {
                response.setHeader("Location", reset(request) ? "?done=reset" : "?done=nothing");
                response.setStatus(HttpServletResponse.SC_SEE_OTHER);
            } else {
                Page page = new Page(limiter(), CsrfField.of(request));
                page.lookUp(parameter(request, "find"));
                send(page, response);
            }
        } catch (IllegalArgumentException | IllegalStateException e) {
            Page page = new Page(limiter(), CsrfField.of(request));
            fail(e, page, response);
            send(page, response);
        }
    }

    private boolean reset(HttpServletRequest request) {
        String id = parameter(request, "unblock");
        String rule = parameter(request, "rule");
        boolean found = rule.isEmpty() ? limiter().unblock(id) : limiter().reset(rule, parameter(request, "key"));
        if (found) {
            String user = requireNonNullElse(request.getRemoteUser(), "someone");
            LOG.log(
                    Level.INFO,
                    "In the console, " + user.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?") + " has "
                            + (rule.isEmpty() ? "unblocked the client " + id : "reset a client of the rule " + rule)
                            + ".");
        }
        return found;
    }

    /**
     * Whether another site's page may have made the request. All it may do is link here. No token is needed to tell, so
     * any node can take any request. Over plain HTTP a browser sends no fetch metadata, but still an origin.
     */
    private static boolean isForeign(HttpServletRequest request) {
        boolean reads = request.getMethod().matches("GET|HEAD");
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader("Origin");
        if (site != null) {
            return !site.equals("same-origin") && !(reads && "navigate".equals(request.getHeader("Sec-Fetch-Mode")));
        } else if (origin == null) {
            return !reads;
        }
        return !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader("Host"));
    }

    private RateLimiter limiter() {
        return RateLimitFilter.limiter(getServletContext());
    }

    private static String parameter(HttpServletRequest request, String name) {
        return requireNonNullElse(request.getParameter(name), "").strip();
    }

    private static void fail(RuntimeException e, Page page, HttpServletResponse response) {
        page.say("bad", String.valueOf(e.getMessage()));
        response.setStatus(
                e instanceof IllegalArgumentException
                        ? HttpServletResponse.SC_BAD_REQUEST
                        : HttpServletResponse.SC_SERVICE_UNAVAILABLE);
    }

    private static void send(Page page, HttpServletResponse response) throws IOException {
        response.setContentType("text/html; charset=utf-8");
        response.getOutputStream().write(page.render().getBytes(UTF_8));
    }
}
