package dev.weir.it.spring.small;

import dev.weir.jaxrs.RateLimited;
import org.springframework.stereotype.Service;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Annotations that have to stop the start. */
public final class Mistakes {
    private Mistakes() {}

    @RestController
    public static class WrongValue {
        @GetMapping("/wrong")
        @RateLimited(limit = "often")
        void handle() {}
    }

    @RestController
    public static class NoSuchVariable {
        @GetMapping("/wrong/{id}")
        @RateLimited(key = "path:name")
        void handle() {}
    }

    @RestController
    public static class NotMapped {
        @GetMapping("/wrong")
        void handle() {}

        @RateLimited
        public void assist() {}
    }

    @Service
    @RateLimited
    public static class Mailer {}
}
