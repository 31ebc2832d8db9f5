package dev.weir.it.apps.shop;

import dev.weir.Limit;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Resolver;
import jakarta.enterprise.context.ApplicationScoped;
import java.security.Principal;
import java.util.List;
import java.util.Optional;

/** A resolver that only CDI knows of. */
@ApplicationScoped
public class Plans implements Resolver {
    @Override
    public String name() {
        return "plans";
    }

    @Override
    public Optional<String> identify(ClientRequest request) {
        return request.principal().map(Principal::getName);
    }

    @Override
    public List<Limit> limits(String user) {
        return List.of(Limit.parse(user.startsWith("pro-") ? "4/1h" : "2/1h"));
    }
}
