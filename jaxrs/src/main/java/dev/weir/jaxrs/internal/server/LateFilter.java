package dev.weir.jaxrs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.weir.RateLimitFilter;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.deploy.Deployment;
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
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.FilterMapping;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.jspecify.annotations.Nullable;

/**
 * The filter of an embedded Jetty that runs no initializers, as in Dropwizard. It covers assets and servlets too. Such an
 * application authenticates in Jakarta REST's filters, so the rules that read the principal are left to those.
 */
final class LateFilter implements Filter {
    private final RateLimitFilter whole = new RateLimitFilter();
    private final @Nullable String restServlet;
    private @Nullable ServletGate gate;

    private LateFilter(@Nullable String restServlet) {
        this.restServlet = restServlet;
    }

    /** The Servlet API takes no filter once servlets start, but Jetty does. Call it only where Jetty can be seen. */
    static void addUnlessFiltered(ServletContext context, @Nullable String restServlet) {
        ServletContextHandler application = ServletContextHandler.getServletContextHandler(context);
        Deployment deployment = Deployment.of(context);
        if (application == null
                || !application.isStarting()
                || deployment.isHandedOver()
                || context.getFilterRegistrations().values().stream().anyMatch(LateFilter::isOurs)
                || Gate.of(deployment.limiter()).isMounted()) {
            return;
        }
        FilterHolder holder = new FilterHolder(new LateFilter(restServlet));
        holder.setAsyncSupported(true);
        FilterMapping mapping = new FilterMapping();
        mapping.setFilterName(holder.getName());
        mapping.setPathSpec("/*");
        mapping.setDispatcherTypes(EnumSet.of(DispatcherType.REQUEST, DispatcherType.ASYNC, DispatcherType.ERROR));
        application.getServletHandler().prependFilter(holder);
        application.getServletHandler().prependFilterMapping(mapping);
    }

    private static boolean isOurs(FilterRegistration filter) {
        String name = String.valueOf(filter.getClassName());
        return name.equals(RateLimitFilter.class.getName()) || name.startsWith(Deployment.class.getPackageName());
    }

    @Override
    public void init(FilterConfig config) {
        whole.init(config);
        gate = new ServletGate(Gate.of(RateLimitFilter.limiter(config.getServletContext())));
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request instanceof HttpServletRequest http
                && http.getHttpServletMapping().getServletName().equals(restServlet)) {
            request.setAttribute(ServletPlatform.STAGE_LEFT, Stage.AFTER_AUTHENTICATION);
            requireNonNull(gate).filter(request, response, chain, Stage.BEFORE_AUTHENTICATION);
        } else {
            whole.doFilter(request, response, chain);
        }
    }

    @Override
    public void destroy() {
        whole.destroy();
    }
}
