package dev.weir.jaxrs.internal.server;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Target;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The limits of an application's resource classes, each read once. Thread-safe. */
public final class Resources {
    private final Supplier<Gate> gate;
    private final Map<Class<?>, ResourceLimits> known = new ConcurrentHashMap<>();

    public Resources(Supplier<Gate> gate) {
        this.gate = gate;
    }

    /** Throws if an annotation is wrong in that class, or in a sub-resource that its locators name. */
    public void check(Class<?> resource) {
        limitsOf(resource);
    }

    public List<Target> targets(Class<?> resource, Method method) {
        return limitsOf(resource).of(method);
    }

    /** What applies through the resources that a request has gone through, which are given the last one first. */
    public List<Target> ofLocators(List<Object> matched) {
        List<Target> targets = List.of();
        for (int i = 1; i < matched.size() && targets.isEmpty(); i++) {
            targets = limitsOf(matched.get(i).getClass())
                    .ofLocatorFor(matched.get(i - 1).getClass());
        }
        return targets;
    }

    private ResourceLimits limitsOf(Class<?> resource) {
        ResourceLimits limits = known.get(resource);
        if (limits == null) {
            limits = new ResourceLimits(resource, gate);
            known.put(resource, limits);
            limits.subResources().forEach(this::check);
        }
        return limits;
    }
}
