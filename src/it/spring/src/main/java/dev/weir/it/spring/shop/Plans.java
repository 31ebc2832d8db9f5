package dev.weir.it.spring.shop;

import dev.weir.RateLimiter;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Resolver;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** An extension that needs the database and the limiter itself. */
@Component
class Plans implements Resolver {
    private final Customers customers;
    private final RateLimiter limiter;

    Plans(Customers customers, RateLimiter limiter) {
        this.customers = customers;
        this.limiter = limiter;
    }

    @Override
    public String name() {
        return "plans";
    }

    @Override
    public Optional<String> identify(ClientRequest request) {
        return request.apiKey().flatMap(customers::findById).map(Customer::apiKey);
    }

    void refill(String customer) {
        limiter.reset("plan", customer);
    }
}
