package dev.weir.it.apps.endings;

import dev.weir.jaxrs.RateLimitFeature;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

@Path("login")
public class Login {
    @ApplicationPath("api")
    public static class Api extends Application {}

    @Provider
    public static class AlwaysOk implements ExceptionMapper<SecurityException> {
        @Override
        public Response toResponse(SecurityException wrong) {
            return Response.ok("no", "text/plain").build();
        }
    }

    @POST
    @Path("{password}")
    @RateLimited(limit = "2/1h", countFailures = true)
    public Response login(@PathParam("password") String password) {
        return switch (password) {
            case "right" -> Response.ok("yes", "text/plain").build();
            case "marked" ->
                RateLimitFeature.markSucceeded(Response.ok("<p>Welcome", "text/html"))
                        .build();
            default -> throw new SecurityException(password);
        };
    }

    @GET
    @RateLimited(limit = "10/10h")
    public String history(@Context ContainerRequestContext request) {
        RateLimitFeature.settle(request, 6);
        return "none";
    }
}
