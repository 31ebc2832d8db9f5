package dev.weir.it.rest.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Responses of many kinds, which a rule that is never exceeded has to leave as they are. */
@Path("variety")
@Produces("text/plain")
public class Variety {
    @GET
    @Path("text")
    public Response text() {
        return Response.ok("text")
                .tag("v1")
                .header("Set-Cookie", "a=1")
                .header("Set-Cookie", "b=2")
                .build();
    }

    @GET
    @Path("empty")
    public void empty() {}

    @GET
    @Path("redirect")
    public Response redirect() {
        return Response.seeOther(URI.create("http://example.com/")).build();
    }

    @GET
    @Path("error")
    public String error() {
        throw new UnsupportedOperationException("error");
    }

    @GET
    @Path("stream")
    public StreamingOutput stream() {
        return out -> {
            out.write("x".repeat(100_000).getBytes(UTF_8));
            out.flush();
        };
    }

    @GET
    @Path("suspended")
    public void suspended(@Suspended AsyncResponse response) {
        var unused = CompletableFuture.runAsync(() -> response.resume("later"));
    }

    @GET
    @Path("stage")
    public CompletionStage<String> stage() {
        return CompletableFuture.supplyAsync(() -> "stage");
    }

    @GET
    @Path("events")
    @Produces("text/event-stream")
    public void events(@Context SseEventSink sink, @Context Sse sse) {
        var unused = sink.send(sse.newEvent("one")).thenRun(sink::close);
    }

    @POST
    @Path("form")
    public String form(@FormParam("name") String name) {
        return name;
    }

    @POST
    @Path("echo")
    public String echo(String body) {
        return body;
    }
}
