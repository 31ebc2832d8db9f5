package dev.weir.it.apps.shop;

import dev.weir.RateLimiter;
import dev.weir.jaxrs.RateLimitFeature;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.net.URI;

/** Limits that depend on who is calling. */
@Path("accounts")
public class Accounts {
    @GET
    @Path("usage")
    @RateLimited(limit = "1/1h", key = "resolver:plans")
    public String usage() {
        return "ok";
    }

    @POST
    @Path("login")
    @RateLimited(limit = "3/1h")
    public String login(@FormParam("account") String account, @Context RateLimiter limiter) {
        limiter.check("account", account).orThrow();
        return "ok";
    }

    @POST
    @Path("redirecting-login")
    @RateLimited(limit = "2/1h", countFailures = true)
    public Response redirectingLogin(@FormParam("password") String password) {
        Response.ResponseBuilder home = Response.seeOther(URI.create("home"));
        return (password.equals("right") ? RateLimitFeature.markSucceeded(home) : RateLimitFeature.markFailed(home))
                .build();
    }
}
