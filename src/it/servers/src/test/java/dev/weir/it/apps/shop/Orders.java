package dev.weir.it.apps.shop;

import dev.weir.Preset;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

/** Annotations on a class and on its methods. */
@Path("orders")
@RateLimited(limit = "2/1h")
public class Orders {
    @GET
    @Path("open")
    public String open() {
        return "ok";
    }

    @GET
    @Path("closed")
    public String closed() {
        return "ok";
    }

    @GET
    @Path("own")
    @RateLimited(limit = "3/1h")
    public String own() {
        return "ok";
    }

    @GET
    @Path("strict")
    @RateLimited(preset = Preset.STRICT)
    public String strict() {
        return "ok";
    }

    @GET
    @Path("both")
    @RateLimited(limit = "3/1h")
    @RateLimited(limit = "1/1h", key = "header:X-Tenant")
    public String both() {
        return "ok";
    }

    @POST
    @Path("upload")
    @RateLimited(limit = "1/1h")
    public String upload(String body) {
        return body;
    }

    @GET
    @Path("shared")
    @RateLimited(rule = "pages")
    public String shared() {
        return "ok";
    }

    @GET
    @Path("twice")
    @RateLimited(rule = "twice")
    public String twice() {
        return "ok";
    }

    @POST
    @Path("forms/{id}")
    @RateLimited(form = "id")
    public String submit(@PathParam("id") String id) {
        return id;
    }
}
