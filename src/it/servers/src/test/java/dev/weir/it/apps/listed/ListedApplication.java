package dev.weir.it.apps.listed;

import dev.weir.RateLimiter;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.Context;
import java.util.Set;

/** Turns scanning off by listing its one resource. */
@ApplicationPath("api")
public class ListedApplication extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(Greeting.class);
    }

    /** JSON-B writes these in alphabetical order, and Jackson as they stand. */
    public static class Words {
        public int b;
        public int a;
    }

    /** The resource. */
    @Path("greeting")
    public static class Greeting {
        @GET
        @RateLimited(limit = "2/1h")
        public String get() {
            return "ok";
        }

        @GET
        @Path("json")
        @Produces("application/json")
        public Words json() {
            return new Words();
        }

        @GET
        @Path("checked")
        public String checked(@Context RateLimiter limiter, @HeaderParam("X-Forwarded-For") String visitor) {
            limiter.check("account", visitor).orThrow();
            return "ok";
        }
    }
}
