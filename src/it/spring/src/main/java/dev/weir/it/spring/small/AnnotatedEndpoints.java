package dev.weir.it.spring.small;

import dev.weir.RateLimiter;
import dev.weir.it.spring.Endpoints;
import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.ResponseEntity;

/** The adapter contract's handlers, limited by annotations. */
public class AnnotatedEndpoints extends Endpoints {
    public AnnotatedEndpoints(RateLimiter limiter) {
        super(limiter);
    }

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
    public ResponseEntity<String> login(int status) {
        return super.login(status);
    }

    @Override
    @RateLimited(rule = "contract-hold")
    public String hold(String body) {
        return super.hold(body);
    }

    @Override
    @RateLimited(rule = "contract-settle")
    public String settle(long units, HttpServletRequest request) {
        return super.settle(units, request);
    }
}
