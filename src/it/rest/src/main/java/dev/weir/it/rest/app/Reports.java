package dev.weir.it.rest.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Responses that go on until {@link Controls} ends their job. */
@Path("reports")
@Produces("text/plain")
@RateLimited(concurrent = 1)
public class Reports {
    private static final byte[] MORE_THAN_A_BUFFER = "x".repeat(1 << 16).getBytes(UTF_8);

    @GET
    @Path("quick")
    public String quick() {
        return "ok";
    }

    @GET
    @Path("failing")
    public String failing() {
        throw new UnsupportedOperationException("failing");
    }

    @GET
    @Path("slow")
    public String slow(@QueryParam("job") String job) {
        return Controls.begin(job).join();
    }

    @GET
    @Path("streamed")
    public StreamingOutput streamed(@QueryParam("job") String job) {
        return out -> {
            out.write(MORE_THAN_A_BUFFER);
            out.flush();
            Controls.begin(job).join();
            out.write(MORE_THAN_A_BUFFER);
        };
    }

    @GET
    @Path("broken")
    public StreamingOutput broken() {
        return out -> {
            out.write(MORE_THAN_A_BUFFER);
            out.flush();
            throw new IOException("broken");
        };
    }

    @GET
    @Path("suspended")
    public void suspended(@QueryParam("job") String job, @Suspended AsyncResponse response) {
        var unused = Controls.begin(job).thenAcceptAsync(response::resume);
    }

    @GET
    @Path("events")
    @Produces("text/event-stream")
    public void events(@QueryParam("job") String job, @Context SseEventSink sink, @Context Sse sse) {
        tick(Controls.begin(job), sink, sse);
    }

    /** Some servers learn that the client has gone only when they write. */
    private static void tick(CompletableFuture<String> job, SseEventSink sink, Sse sse) {
        CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(() -> {
            if (job.isDone()) {
                sink.close();
            } else if (!sink.isClosed()) {
                var unused = sink.send(sse.newEvent("tick")).thenRun(() -> tick(job, sink, sse));
            }
        });
    }
}
