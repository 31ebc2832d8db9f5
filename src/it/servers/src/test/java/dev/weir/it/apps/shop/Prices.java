package dev.weir.it.apps.shop;

import dev.weir.RateLimiter;
import dev.weir.jaxrs.RateLimited;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;

/** A root resource behind a CDI proxy, which also has the limiter injected. */
@Path("cdi")
@ApplicationScoped
public class Prices {
    @Inject
    RateLimiter limiter;

    @GET
    @RateLimited(limit = "2/1h")
    public String get() {
        return "ok";
    }

    @GET
    @Path("injected")
    public String injected(@HeaderParam("X-Forwarded-For") String visitor) {
        limiter.check("account", visitor).orThrow();
        return "ok";
    }
}
