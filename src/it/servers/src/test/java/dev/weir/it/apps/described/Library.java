package dev.weir.it.apps.described;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Application;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;

@ApplicationPath("library")
public class Library extends Application {
    @Path("books")
    public static class Books {
        @GET
        public String all() {
            return "free";
        }

        @POST
        @RateLimited(limit = "2/1h", name = "adding")
        public void add() {}

        @GET
        @Path("{year: \\d{4}}/")
        @RateLimited(limit = "2/1h")
        public String of(@PathParam("year") int year) {
            return "of " + year;
        }

        @PUT
        @Path("trial")
        @RateLimited(limit = "2/1h", dryRun = true)
        public void trial() {}

        @DELETE
        @RateLimited(limit = "2/1h")
        @APIResponse(responseCode = "429", description = "Our own words")
        public void burn() {}
    }

    @Path("loans/{id}")
    public static class Loans {
        @GET
        public String show() {
            return "free";
        }

        @POST
        public void renew() {}
    }

    @RateLimited(limit = "2/1h")
    public abstract static class Guarded {}

    @Path("vault")
    public static class Vault extends Guarded {
        @GET
        public String open() {
            return "open";
        }
    }
}
