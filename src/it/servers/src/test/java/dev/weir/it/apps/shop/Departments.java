package dev.weir.it.apps.shop;

import dev.weir.jaxrs.RateLimited;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** Sub-resource locators. */
@Path("locator")
@RequestScoped
public class Departments {
    @Inject
    Stock stock;

    @Path("own")
    public Toys toys() {
        return new Toys();
    }

    @Path("inherited")
    @RateLimited(limit = "2/1h")
    public Tools tools() {
        return new Tools();
    }

    @Path("proxy")
    public Stock stock() {
        return stock;
    }

    /** Has its own limit. */
    public static class Toys {
        @GET
        @RateLimited(limit = "2/1h")
        public String get() {
            return "ok";
        }
    }

    /** Has its locator's limit. */
    public static class Tools {
        @GET
        public String get() {
            return "ok";
        }
    }

    /** Reaches the runtime as a client proxy. */
    @ApplicationScoped
    @RateLimited(limit = "2/1h")
    public static class Stock {
        @GET
        public String get() {
            return "ok";
        }
    }
}
