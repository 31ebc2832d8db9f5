package dev.weir.it.rest.app;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** The README's class. */
@Path("quotes")
public class Quotes {
    @GET
    @RateLimited(limit = "3/1m")
    public String quote() {
        return "Still waters run deep.";
    }
}
