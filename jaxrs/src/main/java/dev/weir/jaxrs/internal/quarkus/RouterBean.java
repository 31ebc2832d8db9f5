package dev.weir.jaxrs.internal.quarkus;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Gate;
import io.quarkus.arc.ClientProxy;
import io.quarkus.arc.properties.UnlessBuildProperty;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;

/** Puts Weir into the router. An application that serves no HTTP lacks that setting's default, and so this bean. */
@UnlessBuildProperty(name = "quarkus.http.root-path", stringValue = "")
public class RouterBean {
    void serve(
            @Observes @Priority(LimiterBean.LATE + 1) StartupEvent event,
            RateLimiter limiter,
            Vertx vertx,
            Router router) {
        if (!QuarkusHost.routesThroughServlets()) {
            new Routes(Gate.of(ClientProxy.unwrap(limiter)), vertx).addTo(router);
        }
    }
}
