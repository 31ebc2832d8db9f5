package dev.weir.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weir.RateLimitFilter;
import jakarta.json.Json;
import jakarta.json.JsonObjectBuilder;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The forms' endpoints. Nothing here limits anything: a refused request never arrives. Submissions are not kept. */
@WebServlet("/f/*")
public final class FormServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    private final transient FormStore forms = new FormStore();

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        SampleForm form = formAt(request, "").orElse(null);
        if (form == null) {
            sendNotFound(response);
        } else if ("navigate".equals(request.getHeader("Sec-Fetch-Mode"))) {
            long left = RateLimitFilter.limiter(getServletContext())
                    .peekForm(form.id(), request.getRemoteAddr())
                    .remaining();
            sendPage(response, "received.html", request.getContextPath(), form.title(), request.getLocalPort(), left);
        } else {
            sendJson(response, answer(true).add("form", form.id()).add("node", request.getLocalPort()));
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Optional<SampleForm> schema = formAt(request, "/schema");
        Optional<SampleForm> frame = formAt(request, "/frame");
        if (schema.isPresent()) {
            SampleForm form = schema.get();
            sendJson(response, answer(true).add("title", form.title()).add("field", form.field()));
        } else if (frame.isPresent()) {
            sendPage(
                    response,
                    "frame.html",
                    request.getContextPath(),
                    frame.get().title());
        } else {
            sendNotFound(response);
        }
    }

    private Optional<SampleForm> formAt(HttpServletRequest request, String ending) {
        String path = requireNonNullElse(request.getPathInfo(), "").replaceFirst("^/", "");
        return path.endsWith(ending)
                ? forms.byId(path.substring(0, path.length() - ending.length()))
                : Optional.empty();
    }

    private static JsonObjectBuilder answer(boolean ok) {
        return Json.createObjectBuilder().add("ok", ok);
    }

    private static void sendNotFound(HttpServletResponse response) throws IOException {
        response.setStatus(HttpServletResponse.SC_NOT_FOUND);
        sendJson(
                response,
                answer(false)
                        .add(
                                "error",
                                Json.createObjectBuilder()
                                        .add("code", "not_found")
                                        .add("message", "Try POST /f/contact, GET /f/contact/schema or /frame.")));
    }

    private static void sendJson(HttpServletResponse response, JsonObjectBuilder body) throws IOException {
        // Any site may embed these forms. Weir adds the names of its own fields to what the script may read.
        response.setHeader("Access-Control-Allow-Origin", "*");
        response.setContentType("application/json; charset=utf-8");
        response.getWriter().print(body.build());
    }

    /** The values are not escaped, so none may come from the client. */
    private static void sendPage(HttpServletResponse response, String template, Object... values) throws IOException {
        try (InputStream in = requireNonNull(FormServlet.class.getResourceAsStream(template))) {
            response.setContentType("text/html; charset=utf-8");
            response.getWriter().print(new String(in.readAllBytes(), UTF_8).formatted(values));
        }
    }
}
