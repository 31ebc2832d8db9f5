package dev.weir.jaxrs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.RateLimiter;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import org.glassfish.jersey.server.ResourceConfig;
import org.junit.jupiter.api.Test;

class WithoutServletsTest {
    @Path("limited")
    public static class Limited {
        @GET
        @RateLimited(limit = "1/1h", key = "api-key")
        public String get() {
            return "ok";
        }
    }

    @Path("free")
    public static class Free {
        @GET
        public String get() {
            return "ok";
        }
    }

    public static class ShowsMessage implements ExceptionMapper<IllegalStateException> {
        @Override
        public Response toResponse(IllegalStateException e) {
            return Response.serverError().entity(e.getMessage()).build();
        }
    }

    @Test
    void anAnnotationWithoutALimiterStopsTheStartAndSaysWhatToRegister() {
        assertThatThrownBy(() -> new Api(new ResourceConfig(Limited.class)))
                .hasMessageContaining("Register new RateLimitFeature(limiter");
    }

    @Test
    void aPathWithoutALimiterStopsTheStartAndSaysWhatToRegister() {
        System.setProperty("ratelimit.api.path", "/free");
        try {
            assertThatThrownBy(() -> new Api(new ResourceConfig(Free.class)))
                    .hasMessageContainingAll("ratelimit.api.path", "Register new RateLimitFeature(limiter");
        } finally {
            System.clearProperty("ratelimit.api.path");
        }
    }

    @Test
    void anApplicationWithoutAnnotationsNeedsNothing() {
        try (Api api = new Api(new ResourceConfig(Free.class))) {
            assertThat(api.gets(1, "/free")).containsExactly(200);
        }
    }

    @Test
    void clientsWithoutAnAddressNeverShareABucket() {
        try (RateLimiter limiter = RateLimiter.builder().build();
                Api api = new Api(new ResourceConfig(Limited.class, ShowsMessage.class)
                        .register(new RateLimitFeature(limiter)))) {
            assertThat(api.statuses(2, api.request("/limited").header("X-API-Key", "a")))
                    .containsExactly(200, 429);
            assertThat(api.statuses(1, api.request("/limited").header("X-API-Key", "b")))
                    .containsExactly(200);
            assertThat(api.get("/limited").body()).contains("counted by address, but the server gives none");
        }
    }
}
