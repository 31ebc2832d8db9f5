package dev.weir.jaxrs.internal.servlets;

import dev.weir.RateLimitFilter;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.deploy.Deployment;
import dev.weir.internal.servlet.ServletGate;
import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies the annotations of servlets. It is the last filter, so the application's own have told who the client is.
 * Listeners can add servlets after it has been registered, so it is mapped to all of them.
 */
public final class ServletAnnotations implements Filter {
    private Map<String, ServletLimits> byServlet = new HashMap<>();
    private @Nullable ServletGate gate;

    ServletAnnotations() {}

    /** Call it while the context still takes filters. Calling it again does no harm. */
    public static void register(ServletContext context) {
        FilterRegistration.Dynamic filter = context.addFilter("dev.weir.annotations", new ServletAnnotations());
        if (filter != null) {
            filter.setAsyncSupported(true);
            filter.addMappingForServletNames(
                    EnumSet.of(DispatcherType.REQUEST, DispatcherType.FORWARD, DispatcherType.ASYNC), true, "*");
        }
    }

    /** The classes of the registered servlets that have annotations, by the servlet's name. */
    static Map<String, Class<?>> annotatedServlets(ServletContext context) {
        ClassLoader loader = Deployment.of(context).host().loader();
        Map<String, Class<?>> found = new HashMap<>();
        for (ServletRegistration servlet : context.getServletRegistrations().values()) {
            Class<?> type = servlet.getClassName() == null ? null : ifAnnotated(servlet.getClassName(), loader);
            if (type != null && !servlet.getMappings().isEmpty()) {
                found.put(servlet.getName(), type);
            }
        }
        return found;
    }

    @Override
    public void init(FilterConfig config) {
        ServletContext context = config.getServletContext();
        Deployment.of(context).startFilter(() -> start(context));
    }

    private void start(ServletContext context) {
        Map<String, ServletLimits> limits = new HashMap<>();
        annotatedServlets(context)
                .forEach((name, type) -> limits.put(name, new ServletLimits(type, () -> gateOf(context))));
        byServlet = limits;
        gate = limits.isEmpty() ? null : new ServletGate(gateOf(context));
    }

    @Override
    public void doFilter(ServletRequest plainRequest, ServletResponse plainResponse, FilterChain chain)
            throws IOException, ServletException {
        if (gate != null
                && plainRequest instanceof HttpServletRequest request
                && plainResponse instanceof HttpServletResponse response) {
            ServletLimits limits = byServlet.get(request.getHttpServletMapping().getServletName());
            List<Target> targets = limits == null ? List.of() : limits.of(request.getMethod());
            if (!targets.isEmpty()) {
                gate.filter(request, response, chain, targets, Map.of());
                return;
            }
        }
        chain.doFilter(plainRequest, plainResponse);
    }

    private static Gate gateOf(ServletContext context) {
        return Gate.of(RateLimitFilter.limiter(context));
    }

    private static @Nullable Class<?> ifAnnotated(String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            return AnnotatedClass.annotatedPlaces(type).isEmpty() ? null : type;
        } catch (ClassNotFoundException | NoClassDefFoundError ofTheServer) {
            return null;
        }
    }
}
