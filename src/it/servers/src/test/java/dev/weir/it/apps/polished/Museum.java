package dev.weir.it.apps.polished;

import dev.weir.RateLimiter;
import dev.weir.Rule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import java.util.Map;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;

@ApplicationPath("museum")
public class Museum extends Application {
    @Path("tickets")
    @ApplicationScoped
    public static class Tickets {
        @Inject
        RateLimiter limiter;

        @GET
        public String buy() {
            return "ok";
        }

        @POST
        @Path("rules")
        public void addRule() {
            limiter.setRules(
                    new Rule("adding", Map.of("path", "/museum/tickets", "limit", "1/1h")),
                    new Rule("later", Map.of("limit", "1/1h")));
            limiter.check("later", "ann");
        }
    }

    public static class Polish implements OASFilter {
        @Override
        public Operation filterOperation(Operation operation) {
            return operation.summary("Polished");
        }

        @Override
        public void filterOpenAPI(OpenAPI document) {
            Operation buying =
                    document.getPaths().getPathItem("/museum/tickets").getGET();
            buying.setDescription("Refusal seen: " + buying.getResponses().hasAPIResponse("429"));
        }
    }

    @Readiness
    @ApplicationScoped
    public static class Doors implements HealthCheck {
        @Override
        public HealthCheckResponse call() {
            return HealthCheckResponse.up("doors");
        }
    }
}
