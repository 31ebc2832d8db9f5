package dev.weir.it.rest.app;

import dev.weir.jaxrs.RateLimitFeature;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotAuthorizedException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Each way in which a login can end. */
@Path("logins")
@Produces("text/plain")
@RateLimited(limit = "2/1h", countFailures = true)
public class Logins {
    public static class WrongPassword extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @Provider
    public static class AlwaysOk implements ExceptionMapper<WrongPassword> {
        @Override
        public Response toResponse(WrongPassword wrong) {
            return Response.ok("{\"ok\":false}", "application/json").build();
        }
    }

    @POST
    @Path("{ending}")
    public Response login(@PathParam("ending") String ending) {
        Response.ResponseBuilder home = Response.status(303).header("Location", "http://example.com/");
        return switch (ending) {
            case "json" -> Response.ok("{}", "application/json").build();
            case "page" -> Response.ok("<p>Try again", "text/html").build();
            case "redirect" -> home.build();
            case "forbidden" -> Response.status(403).build();
            case "succeeded" -> RateLimitFeature.markSucceeded(home).build();
            case "failed" -> RateLimitFeature.markFailed(Response.ok("no")).build();
            case "mapped" -> throw new WrongPassword();
            default -> throw new UnsupportedOperationException(ending);
        };
    }

    @POST
    @Path("resumed")
    public void answerBeforeReturning(@Suspended AsyncResponse response) {
        response.resume("ok");
    }

    @GET
    public String challenge(@Context SecurityContext security) {
        if (security.getUserPrincipal() == null) {
            throw new NotAuthorizedException("Token");
        }
        return "ok";
    }
}
