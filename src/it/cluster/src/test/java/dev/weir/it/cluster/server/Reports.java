package dev.weir.it.cluster.server;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Each way in which an annotation comes by the name of its buckets. */
@Path("reports")
@RateLimited(limit = "3/1d")
public class Reports {
    @POST
    @Path("class")
    public String underTheClass() {
        return "ok";
    }

    @POST
    @Path("method")
    @RateLimited(limit = "3/1d")
    public String underTheMethod() {
        return "ok";
    }

    @POST
    @Path("repeated")
    @RateLimited(limit = "1000/1d", key = "global")
    @RateLimited(limit = "3/1d", key = "api-key")
    public String underTwo() {
        return "ok";
    }

    @POST
    @Path("named")
    @RateLimited(limit = "3/1d", name = "named")
    public String underAName() {
        return "ok";
    }
}
