package dev.weir.it.apps.shop;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Resources that answer from another thread. */
@Path("async")
public class Reports {
    @GET
    @Path("suspended")
    @RateLimited(limit = "2/1h")
    public void suspended(@Suspended AsyncResponse response) {
        new Thread(() -> response.resume("ok")).start();
    }

    @GET
    @Path("stage")
    @RateLimited(limit = "2/1h")
    public CompletionStage<String> stage() {
        return CompletableFuture.supplyAsync(() -> "ok", task -> new Thread(task).start());
    }

    @GET
    @Path("failures/{status}")
    @RateLimited(limit = "2/1h", countFailures = true)
    public void failures(@PathParam("status") int status, @Suspended AsyncResponse response) {
        new Thread(() -> response.resume(Response.status(status).build())).start();
    }
}
