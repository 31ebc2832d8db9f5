package dev.weir.it.spring;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What the adapter contract asks for. */
@RestController
@RequestMapping("/contract")
public class Endpoints {
    private final RateLimiter limiter;

    public Endpoints(RateLimiter limiter) {
        this.limiter = limiter;
    }

    @GetMapping("/count")
    public String count() {
        return "ok";
    }

    @GetMapping("/address")
    public String address() {
        return "ok";
    }

    @GetMapping("/key")
    public String key() {
        return "ok";
    }

    @PostMapping("/login")
    public ResponseEntity<String> login(@RequestParam("status") int status) {
        return ResponseEntity.status(status).body("ok");
    }

    @PostMapping("/hold")
    public String hold(@RequestBody String body) {
        return "ok";
    }

    @GetMapping("/settle")
    public String settle(@RequestParam("units") long units, HttpServletRequest request) {
        RateLimitFilter.settle(request, units);
        return "ok";
    }

    @GetMapping("/code")
    public String code(@RequestHeader("X-Client") String client) {
        limiter.check("contract-code", client).orThrow();
        return "ok";
    }
}
