package dev.weir.jaxrs.internal.servlets;

import dev.weir.RateLimitFilter;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.deploy.Deployment;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import java.util.EnumSet;
import java.util.List;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.FilterMapping;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHandler;
import org.jspecify.annotations.Nullable;

/**
 * Adds the filters that an initializer would have, in a Jetty that runs none, as in Dropwizard. The Servlet API takes no
 * filter once servlets start, but Jetty's own does. Loaded only where the application can see Jetty.
 */
final class EmbeddedJetty {
    private EmbeddedJetty() {}

    static void addMissingFilters(ServletContext context, @Nullable String restServlet) {
        ServletContextHandler application = ServletContextHandler.getServletContextHandler(context);
        Deployment deployment = Deployment.of(context);
        if (application == null || !application.isStarting() || deployment.isHandedOver()) {
            return;
        }
        ServletHandler handler = application.getServletHandler();
        List<String> filters = context.getFilterRegistrations().values().stream()
                .map(FilterRegistration::getClassName)
                .map(String::valueOf)
                .toList();
        if (filters.stream().noneMatch(EmbeddedJetty::appliesPaths)
                && !Gate.of(deployment.limiter()).isMounted()) {
            handler.prependFilterMapping(add(handler, new LateFilter(restServlet), DispatcherType.ERROR));
        }
        if (!filters.contains(ServletAnnotations.class.getName())
                && !ServletAnnotations.annotatedServlets(context).isEmpty()) {
            handler.addFilterMapping(add(handler, new ServletAnnotations(), DispatcherType.FORWARD));
        }
    }

    private static boolean appliesPaths(String filterClass) {
        return filterClass.equals(RateLimitFilter.class.getName())
                || filterClass.startsWith(Deployment.class.getPackageName());
    }

    /** Starts the filter, and returns its mapping to every path. */
    private static FilterMapping add(ServletHandler handler, Filter filter, DispatcherType alsoOn) {
        FilterHolder holder = new FilterHolder(filter);
        holder.setAsyncSupported(true);
        handler.addFilter(holder);
        FilterMapping mapping = new FilterMapping();
        mapping.setFilterName(holder.getName());
        mapping.setPathSpec("/*");
        mapping.setDispatcherTypes(EnumSet.of(DispatcherType.REQUEST, DispatcherType.ASYNC, alsoOn));
        return mapping;
    }
}
