package dev.weir.internal.deploy;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the filter first in the chain. A filter from a web fragment would come last. */
public final class Initializer extends ApplicationInitializer {
    /** For the container. */
    public Initializer() {}

    @Override
    protected void initialize(@Nullable Set<Class<?>> classes, ServletContext context) {
        FilterRegistration.Dynamic filter = context.addFilter("dev.weir.automatic", new AutomaticFilter());
        if (filter != null) {
            JsonProviderChoice.restore(context);
            filter.setAsyncSupported(true);
            filter.addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), false, "/*");
            context.addServlet("dev.weir.starter", new Starter()).setLoadOnStartup(0);
            // A filter that never started is not destroyed.
            context.addListener(new ServletContextListener() {
                @Override
                public void contextDestroyed(ServletContextEvent event) {
                    Deployment.of(context).close();
                }
            });
        }
    }
}
