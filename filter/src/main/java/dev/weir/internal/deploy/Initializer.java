package dev.weir.internal.deploy;

import dev.weir.internal.login.ServerEntrance;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds Weir to a web application. The jar's fragment makes it run before the initializers of other libraries. */
public final class Initializer extends ApplicationInitializer {
    /** For the container. */
    public Initializer() {}

    @Override
    protected void initialize(@Nullable Set<Class<?>> classes, ServletContext context) {
        if (context.getFilterRegistration(AutomaticFilter.NAME) != null) {
            return;
        }
        Deployment deployment = Deployment.of(context);
        deployment.webHost().findDeclaredFilters();
        JsonProviderChoice.restore(context);
        AutomaticFilter.register(context);
        ServletGate.listen(context);
        ServerEntrance entrance = ServerEntrance.install(context);
        if (entrance.isPayaras()) {
            deployment.holdFailures();
        }
        context.addServlet("dev.weir.starter", new Starter(entrance)).setLoadOnStartup(0);
        // A filter that never started is not destroyed.
        context.addListener(new ServletContextListener() {
            @Override
            public void contextDestroyed(ServletContextEvent event) {
                entrance.remove();
                deployment.close();
            }
        });
    }
}
