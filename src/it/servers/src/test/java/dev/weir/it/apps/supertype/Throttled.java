package dev.weir.it.apps.supertype;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;

/** Marks resources. */
@RateLimited(limit = "2/1h")
public interface Throttled {
    /** The resource. */
    @Path("marked")
    class Marked implements Throttled {
        @GET
        public String get() {
            return "ok";
        }
    }

    /** Serves it. */
    @ApplicationPath("api")
    class Api extends Application {}
}
