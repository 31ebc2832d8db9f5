package dev.weir.it.apps.misplaced;

import dev.weir.jaxrs.RateLimited;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A handler of Spring MVC. */
@RestController
public class Search {
    @GetMapping("/search")
    @RateLimited
    public String search() {
        return "ok";
    }
}
