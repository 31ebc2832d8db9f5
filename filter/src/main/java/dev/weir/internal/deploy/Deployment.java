package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import dev.weir.internal.config.Sources;
import dev.weir.internal.engine.Extensions;
import dev.weir.internal.engine.Limiter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A web application's one limiter. It starts when first needed, which is after the application's listeners have run. */
public final class Deployment {
    private static final String ATTRIBUTE = Deployment.class.getName();
    private static final String FILTER_CLASS = "dev.weir.RateLimitFilter";

    private final ServletContext context;
    private @Nullable RateLimiter limiter;
    private boolean own;

    private Deployment(ServletContext context) {
        this.context = context;
    }

    public static Deployment of(ServletContext context) {
        if (context.getAttribute(ATTRIBUTE) instanceof Deployment deployment) {
            return deployment;
        }
        synchronized (Deployment.class) {
            if (context.getAttribute(ATTRIBUTE) == null) {
                context.setAttribute(ATTRIBUTE, new Deployment(context));
            }
            return (Deployment) context.getAttribute(ATTRIBUTE);
        }
    }

    public synchronized RateLimiter limiter() {
        if (limiter == null) {
            ClassLoader loader =
                    Objects.requireNonNullElse(context.getClassLoader(), Deployment.class.getClassLoader());
            Extensions extensions = new Extensions();
            extensions.discover(loader);
            List<Map<String, String>> parameters = parameters();
            limiter = Limiter.start(() -> Sources.read(parameters, loader), context.getContextPath(), extensions);
            own = true;
            context.setAttribute(RateLimiter.class.getName(), limiter);
        }
        return limiter;
    }

    /** Takes a limiter that the application built, and will close itself. */
    public synchronized void use(RateLimiter supplied) {
        if (limiter != null && !limiter.equals(supplied)) {
            throw new IllegalStateException("RateLimitFilter was given a limiter, but the application already has"
                    + " another. Use the one that you built, and do not ask the servlet context for one before.");
        }
        limiter = supplied;
        context.setAttribute(RateLimiter.class.getName(), supplied);
    }

    public synchronized void close() {
        if (own && limiter != null) {
            limiter.close();
        }
    }

    /** The application's own registrations of the filter. */
    List<? extends FilterRegistration> declaredFilters() {
        return context.getFilterRegistrations().values().stream()
                .filter(registration -> FILTER_CLASS.equals(registration.getClassName()))
                .toList();
    }

    /** Context parameters, then the stronger filter parameters. */
    private List<Map<String, String>> parameters() {
        Map<String, String> ofContext = new HashMap<>();
        context.getInitParameterNames()
                .asIterator()
                .forEachRemaining(name -> ofContext.put(name, context.getInitParameter(name)));
        List<Map<String, String>> layers = new ArrayList<>(List.of(Sources.ours(ofContext)));
        declaredFilters().forEach(filter -> layers.add(Map.copyOf(filter.getInitParameters())));
        return layers;
    }
}
