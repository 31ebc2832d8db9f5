package dev.weir.it.rest.quarkus;

import dev.weir.it.rest.app.Controls;
import dev.weir.jaxrs.RateLimited;
import io.smallrye.common.annotation.NonBlocking;
import io.vertx.core.Context;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import java.util.concurrent.CompletionStage;

/** Methods that {@code quarkus-rest} runs on an event loop. */
@Path("loop")
@Produces("text/plain")
@NonBlocking
public class OnTheLoop {
    @GET
    @Path("plans")
    public String byPath() {
        return where();
    }

    @GET
    @Path("limited")
    @RateLimited(limit = "2/1h")
    public String limited() {
        return where();
    }

    @GET
    @Path("job")
    @RateLimited(limit = "5/1h", concurrent = 1, countFailures = true)
    public CompletionStage<String> job(@QueryParam("job") String job) {
        return Controls.begin(job);
    }

    @POST
    @Path("upload")
    @RateLimited(limit = "100/100h", cost = "content-bytes")
    public String upload(String body) {
        return String.valueOf(body.length());
    }

    private static String where() {
        return Context.isOnEventLoopThread() ? "loop" : "worker";
    }
}
