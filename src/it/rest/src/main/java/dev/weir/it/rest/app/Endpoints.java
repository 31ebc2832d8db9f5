package dev.weir.it.rest.app;

import dev.weir.RateLimiter;
import dev.weir.jaxrs.RateLimitFeature;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;

/** The endpoints of the kit's adapter contract. */
public abstract class Endpoints {
    @GET
    @Path("count")
    public String count() {
        return "ok";
    }

    @GET
    @Path("address")
    public String address() {
        return "ok";
    }

    @GET
    @Path("key")
    public String key() {
        return "ok";
    }

    @POST
    @Path("login")
    public Response login(@QueryParam("status") int status) {
        return Response.status(status).entity("ok").build();
    }

    @POST
    @Path("hold")
    public String hold(String body) {
        return "ok";
    }

    @GET
    @Path("settle")
    public String settle(@QueryParam("units") long units, @Context ContainerRequestContext request) {
        RateLimitFeature.settle(request, units);
        return "ok";
    }

    @GET
    @Path("code")
    public String code(@HeaderParam("X-Client") String client, @Context RateLimiter limiter) {
        limiter.check("contract-code", client).orThrow();
        return "ok";
    }
}
