package dev.weir.internal.microprofile;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Classes;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** What one application shows in Health and Metrics. It is told of the limiter, so that no probe makes one start. */
public final class Publication {
    private final Map<String, RateLimiter> running = new ConcurrentHashMap<>();
    private final List<Runnable> removals = new CopyOnWriteArrayList<>();

    Publication() {}

    /** Shows the limiter until the application's CDI container shuts down. */
    public static void publish(BeanManager beans, String contextPath, RateLimiter limiter) {
        for (Publication publication : beans.createInstance().select(Publication.class)) {
            publication.running.put(contextPath, limiter);
            if (Classes.exists("org.eclipse.microprofile.metrics.annotation.RegistryScope")) {
                Gauges.publish(beans, contextPath, limiter)
                        .ifPresent(gauges -> publication.removals.add(gauges::remove));
            }
        }
    }

    /** The limiter by its context path, once it has started. */
    Map<String, RateLimiter> running() {
        return running;
    }

    void withdraw() {
        removals.forEach(Runnable::run);
        removals.clear();
        running.clear();
    }
}
