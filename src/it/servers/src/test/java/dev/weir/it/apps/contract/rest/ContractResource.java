package dev.weir.it.apps.contract.rest;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Names each path's rule. */
@Path("/")
public class ContractResource {
    @GET
    @Path("count")
    @RateLimited(rule = "contract-count")
    public String count() {
        return "ok";
    }

    @GET
    @Path("address")
    @RateLimited(rule = "contract-address")
    public String address() {
        return "ok";
    }

    @GET
    @Path("key")
    @RateLimited(rule = "contract-key")
    public String key() {
        return "ok";
    }

    @POST
    @Path("login")
    @RateLimited(rule = "contract-login")
    public Response login(@QueryParam("status") int status) {
        return Response.status(status).entity("ok").build();
    }

    @POST
    @Path("hold")
    @RateLimited(rule = "contract-hold")
    public String hold(InputStream body) throws IOException {
        body.transferTo(OutputStream.nullOutputStream());
        return "ok";
    }

    @GET
    @Path("settle")
    @RateLimited(rule = "contract-settle")
    public String settle(@QueryParam("units") long units, @Context HttpServletRequest request) {
        RateLimitFilter.settle(request, units);
        return "ok";
    }

    @GET
    @Path("code")
    public String code(@HeaderParam("X-Client") String client, @Context RateLimiter limiter) {
        limiter.check("contract-code", client).orThrow();
        return "ok";
    }
}
