package dev.weir.it.rest.app;

import dev.weir.jaxrs.RateLimitFeature;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Who is counted, and at what cost. */
@Path("shop")
@Produces("text/plain")
public class Shop {
    public static class Basket {
        @GET
        public String items() {
            return "ok";
        }

        @GET
        @Path("own")
        @RateLimited(limit = "1/1h")
        public String own() {
            return "ok";
        }
    }

    @GET
    @Path("door")
    public String door() {
        return "ok";
    }

    @GET
    @Path("account")
    public String account() {
        return "ok";
    }

    @GET
    @Path("user")
    @RateLimited(limit = "2/1h", key = "principal")
    public String user() {
        return "ok";
    }

    @GET
    @Path("team")
    @RateLimited(limit = "2/1h", key = "claim:team")
    public String team() {
        return "ok";
    }

    @Path("baskets/{basket}")
    @RateLimited(limit = "2/1h", key = "path:basket")
    public Basket basket() {
        return new Basket();
    }

    @GET
    @Path("search")
    @RateLimited(limit = "10/10h")
    public Response search() {
        return RateLimitFeature.settle(Response.ok("ok"), 6).build();
    }

    @GET
    @Path("export")
    @RateLimited(limit = "10/10h")
    public StreamingOutput export(@Context ContainerRequestContext request) {
        return out -> {
            out.write(new byte[1 << 16]);
            out.flush();
            RateLimitFeature.settle(request, 6);
        };
    }

    @POST
    @Path("upload")
    @RateLimited(limit = "100/100h", cost = "content-bytes")
    public String upload(InputStream body) throws IOException {
        return String.valueOf(body.transferTo(OutputStream.nullOutputStream()));
    }
}
