package dev.weir.it.rest.app;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Response;

/** The same endpoints, limited by the annotation. */
@Path("annotated/contract")
@Produces("text/plain")
public class ByAnnotation extends Endpoints {
    @Override
    @RateLimited(rule = "contract-count")
    public String count() {
        return super.count();
    }

    @Override
    @RateLimited(rule = "contract-address")
    public String address() {
        return super.address();
    }

    @Override
    @RateLimited(rule = "contract-key")
    public String key() {
        return super.key();
    }

    @Override
    @RateLimited(rule = "contract-login")
    public Response login(int status) {
        return super.login(status);
    }

    @Override
    @RateLimited(rule = "contract-hold")
    public String hold(String body) {
        return super.hold(body);
    }

    @Override
    @RateLimited(rule = "contract-settle")
    public String settle(long units, ContainerRequestContext request) {
        return super.settle(units, request);
    }
}
