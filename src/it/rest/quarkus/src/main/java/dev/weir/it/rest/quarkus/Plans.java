package dev.weir.it.rest.quarkus;

import dev.weir.Limit;
import dev.weir.RateLimiter;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Resolver;
import io.vertx.core.Context;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** An extension that nothing injects, and that has the limiter injected. It knows nobody on an event loop. */
@Singleton
public class Plans implements Resolver {
    @Inject
    RateLimiter limiter;

    @Override
    public String name() {
        return "plans";
    }

    @Override
    public Optional<String> identify(ClientRequest request) {
        return Context.isOnEventLoopThread() ? Optional.empty() : request.header("X-Customer");
    }

    @Override
    public List<Limit> limits(String identity) {
        return List.of(Limit.parse("3/1h"));
    }
}
