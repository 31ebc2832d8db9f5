package dev.weir.it.apps.early;

import dev.weir.RateLimitFilter;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.util.Set;

/** Adds the listener, as frameworks do. */
public class EarlyUser implements ServletContainerInitializer {
    @Override
    public void onStartup(Set<Class<?>> classes, ServletContext context) {
        context.addListener(new Listener());
    }

    /** Spends one of the two requests that the address 198.51.100.7 has. */
    public static class Listener implements ServletContextListener {
        @Override
        public void contextInitialized(ServletContextEvent event) {
            RateLimitFilter.limiter(event.getServletContext()).check("pages", "198.51.100.7");
        }
    }
}
