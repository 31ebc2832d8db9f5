package dev.weir.it.apps.shop;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;

/** A superclass with an annotation on itself, and one on a generic method. */
@RateLimited(limit = "2/1h")
public abstract class Archive<T> {
    @GET
    @Path("inherited")
    public String inherited() {
        return "ok";
    }

    @RateLimited(limit = "2/1d")
    public abstract String find(T query);

    /** Inherits one method and overrides the other. */
    @Path("superclass")
    public static class Letters extends Archive<String> {
        @GET
        @Path("overridden")
        @Override
        public String find(@QueryParam("q") String query) {
            return "ok";
        }
    }
}
