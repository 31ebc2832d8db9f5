package dev.weir.internal.deploy;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.login.ServerEntrance;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** The filter that nobody declared. It stands aside if the application or its framework places one of its own. */
final class AutomaticFilter implements Filter {
    static final String NAME = "dev.weir.automatic";

    private final Stage stage;
    private @Nullable ServletGate gate;

    /** Set in the first filter, which also does what a later one cannot. */
    private @Nullable Deployment backing;

    private boolean takesUpgrades;

    private AutomaticFilter(Stage stage) {
        this.stage = stage;
    }

    /**
     * Puts it first in the chain, where a filter from a web fragment would come last. Spring Security tells who the user
     * is only after that, so beside it the rules that read the principal get a second filter, last in the chain.
     */
    static void register(ServletContext context) {
        if (Classes.exists("org.springframework.security.web.FilterChainProxy")) {
            add(context, NAME, Stage.BEFORE_AUTHENTICATION);
            add(context, NAME + ".authenticated", Stage.AFTER_AUTHENTICATION);
        } else {
            add(context, NAME, Stage.ONLY);
        }
    }

    private static void add(ServletContext context, String name, Stage stage) {
        FilterRegistration.Dynamic filter = context.addFilter(name, new AutomaticFilter(stage));
        filter.setAsyncSupported(true);
        filter.addMappingForUrlPatterns(
                EnumSet.of(DispatcherType.REQUEST, DispatcherType.ASYNC, DispatcherType.ERROR),
                stage == Stage.AFTER_AUTHENTICATION,
                "/*");
    }

    @Override
    public void init(FilterConfig config) {
        ServletContext context = config.getServletContext();
        Deployment deployment = Deployment.of(context);
        if (deployment.isHandedOver()) {
            return;
        }
        if (!deployment.isFilterDeclared()) {
            deployment.startFilter(() -> gate = new ServletGate(deployment.mount()));
        }
        if (stage != Stage.AFTER_AUTHENTICATION) {
            backing = deployment;
            takesUpgrades = upgradesEarly(context);
        }
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (backing != null && isOutOfReach(request)) {
            ServerEntrance.noteSeen(request);
            new ServletGate(Gate.of(backing.limiter())).filter(request, response, chain, Stage.ONLY);
        } else if (gate != null) {
            ServerEntrance.noteSeen(request);
            gate.filter(request, response, chain, stage);
        } else {
            chain.doFilter(request, response);
        }
    }

    /** Whether a later filter of Weir's may never see it: a handshake, or a counted request in another dispatch. */
    private boolean isOutOfReach(ServletRequest request) {
        if (request.getDispatcherType() != DispatcherType.REQUEST) {
            return ServletGate.hasSeen(request);
        }
        return takesUpgrades
                && request instanceof HttpServletRequest http
                && http.getHeader("Sec-WebSocket-Version") != null
                && ("websocket".equalsIgnoreCase(http.getHeader("Upgrade")) || "CONNECT".equals(http.getMethod()));
    }

    /** Jetty answers a WebSocket handshake ahead of the application's filters, so no later one of Weir's sees it. */
    private static boolean upgradesEarly(ServletContext context) {
        return context.getFilterRegistrations().keySet().stream()
                .anyMatch(name -> name.endsWith(".WebSocketUpgradeFilter"));
    }
}
