package dev.weir.it.apps.shop;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** An interface that carries all the annotations. */
public interface Catalog {
    @GET
    @RateLimited(limit = "2/1h")
    String list();

    /** Adds only its path. */
    @Path("interface")
    class Books implements Catalog {
        @Override
        public String list() {
            return "ok";
        }
    }
}
