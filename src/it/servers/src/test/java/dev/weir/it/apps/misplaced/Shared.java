package dev.weir.it.apps.misplaced;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** A resource with the annotation on a static method. */
@Path("shared")
public class Shared {
    @GET
    public String get() {
        return text();
    }

    @RateLimited
    public static String text() {
        return "ok";
    }
}
