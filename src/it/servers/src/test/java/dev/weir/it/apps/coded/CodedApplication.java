package dev.weir.it.apps.coded;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;

/** Has an annotation that names a rule which only its own limiter has. */
@ApplicationPath("api")
public class CodedApplication extends Application {
    /** Owns the limiter. */
    @WebListener
    public static class Limits implements ServletContextListener {
        private RateLimiter limiter;

        @Override
        public void contextInitialized(ServletContextEvent event) {
            limiter = RateLimiter.builder()
                    .rule(Rule.named("coded").path("/page/*").limit("2/1h"))
                    .build();
            RateLimitFilter.use(event.getServletContext(), limiter);
        }

        @Override
        public void contextDestroyed(ServletContextEvent event) {
            limiter.close();
        }
    }

    /** The resource. */
    @Path("coded")
    public static class Resource {
        @GET
        @RateLimited(rule = "coded")
        public String get() {
            return "ok";
        }
    }
}
