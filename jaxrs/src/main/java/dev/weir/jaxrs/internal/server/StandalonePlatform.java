package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Configured;
import dev.weir.internal.adapter.Host;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Stage;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.FeatureContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A server without servlets, where the application brings the limiter and the address. Paths begin at the root. */
public final class StandalonePlatform extends Platform {
    private static final String NO_LIMITER =
            "There is no servlet container, so Weir has no limiter and no client address."
                    + " Register new RateLimitFeature(limiter, request -> address) with the application.";

    private final @Nullable RateLimiter limiter;
    private final Function<ContainerRequestContext, @Nullable String> peerAddress;

    public StandalonePlatform(
            @Nullable RateLimiter limiter, Function<ContainerRequestContext, @Nullable String> peerAddress) {
        this.limiter = limiter;
        this.peerAddress = peerAddress;
    }

    @Override
    public boolean configure(FeatureContext context) {
        if (limiter != null) {
            gate().mount("");
        } else {
            for (String key : Configured.keys(new Bare()).keySet()) {
                if (key.endsWith(".path") || key.startsWith("ratelimit.form.")) {
                    throw new IllegalStateException(key + " would limit nothing. " + NO_LIMITER);
                }
            }
        }
        return super.configure(context);
    }

    @Override
    protected RateLimiter limiter() {
        if (limiter == null) {
            throw new IllegalStateException(NO_LIMITER);
        }
        return limiter;
    }

    @Override
    protected boolean hasLimiter() {
        return limiter != null;
    }

    @Override
    protected String contextPath() {
        return "";
    }

    @Override
    protected boolean leaves(Stage stage, ContainerRequestContext request) {
        return hasLimiter();
    }

    @Override
    protected Request view(ContainerRequestContext request) {
        return new RestView(request, () -> peerAddress.apply(request));
    }

    /** An application with no sources of settings but those that every one has. */
    private record Bare() implements Host {
        @Override
        public String contextPath() {
            return "";
        }

        @Override
        public ClassLoader loader() {
            return Objects.requireNonNullElse(
                    Thread.currentThread().getContextClassLoader(), Bare.class.getClassLoader());
        }

        @Override
        public List<Map<String, String>> settings() {
            return List.of();
        }

        @Override
        public <T> List<T> beans(Class<T> type) {
            return List.of();
        }
    }
}
