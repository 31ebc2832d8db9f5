package dev.weir.it.rest.quarkus;

import dev.weir.RateLimiter;
import io.vertx.ext.web.Router;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/** Paths that Vert.x serves by itself. */
@ApplicationScoped
public class OwnRoutes {
    @Inject
    RateLimiter limiter;

    void add(@Observes Router router) {
        router.get("/ping").handler(context -> context.end("pong"));
        router.post("/vault").handler(context -> context.redirect("http://example.com/"));
        router.post("/drain")
                .handler(context -> context.request()
                        .handler(chunk -> {})
                        .endHandler(ended -> context.end("ok"))
                        .resume());
        router.get("/thrown").blockingHandler(context -> {
            limiter.check("contract-code", context.request().getHeader("X-Client"))
                    .orThrow();
            context.end("ok");
        });
    }
}
