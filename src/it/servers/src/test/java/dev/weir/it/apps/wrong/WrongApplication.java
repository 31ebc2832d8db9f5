package dev.weir.it.apps.wrong;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;

/** Has a wrong annotation on a sub-resource, which Jakarta REST itself would not look at before its first request. */
@ApplicationPath("api")
public class WrongApplication extends Application {
    /** The root resource. */
    @Path("root")
    public static class Root {
        @GET
        public String get() {
            return "ok";
        }

        @Path("leaf")
        public Leaf leaf() {
            return new Leaf();
        }
    }

    /** The sub-resource. */
    public static class Leaf {
        @GET
        @RateLimited(limit = "5 per fortnight")
        public String misspelled() {
            return "ok";
        }
    }
}
