package dev.weir.it.spring.small;

import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.glassfish.jersey.server.ResourceConfig;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;

/** Boot's Jersey, with the README's class. */
public class Jersey {
    @Bean
    ResourceConfig resources(@Value("${resource:dev.weir.it.spring.small.Jersey$Quotes}") Class<?> resource) {
        return new ResourceConfig(resource);
    }

    @Path("quotes")
    public static class Quotes {
        @GET
        @RateLimited(limit = "3/1m")
        public String quote() {
            return "ok";
        }

        @GET
        @Path("plain")
        public String plain() {
            return "ok";
        }
    }

    @Path("wrong")
    public static class Wrong {
        @GET
        @RateLimited(limit = "often")
        public String get() {
            return "ok";
        }
    }
}
