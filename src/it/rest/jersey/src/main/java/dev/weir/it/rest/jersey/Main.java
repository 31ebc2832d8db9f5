package dev.weir.it.rest.jersey;

import dev.weir.RateLimiter;
import dev.weir.it.rest.app.Parts;
import dev.weir.jaxrs.RateLimitFeature;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import org.glassfish.grizzly.http.server.HttpServer;
import org.glassfish.jersey.grizzly2.httpserver.GrizzlyHttpServerFactory;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.ServerProperties;

/** Takes the port. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        RateLimiter limiter = RateLimiter.builder().readConfiguration().build();
        ResourceConfig application = new ResourceConfig(Set.copyOf(Parts.ALL))
                .property(ServerProperties.WADL_FEATURE_DISABLE, true)
                .property(ServerProperties.MEDIA_TYPE_MAPPINGS, Map.of("txt", MediaType.TEXT_PLAIN_TYPE))
                // It listens on loopback alone.
                .register(new RateLimitFeature(limiter, request -> "127.0.0.1"));
        HttpServer server =
                GrizzlyHttpServerFactory.createHttpServer(URI.create("http://127.0.0.1:" + arguments[0]), application);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.shutdownNow();
            limiter.close();
        }));
        Thread.currentThread().join();
    }
}
