package dev.weir.it.apps.unnamed;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/** Owns the limiter. */
@WebListener
public class Unnamed implements ServletContextListener {
    private RateLimiter limiter;

    @Override
    public void contextInitialized(ServletContextEvent event) {
        limiter = RateLimiter.builder().readConfiguration().build();
        RateLimitFilter.use(event.getServletContext(), limiter);
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        limiter.close();
    }
}
