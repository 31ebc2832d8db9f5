package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Classes;
import dev.weir.internal.config.Settings;
import dev.weir.internal.config.Sources;
import dev.weir.internal.config.Values;
import dev.weir.internal.engine.Extensions;
import dev.weir.internal.engine.Limiter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A web application's one limiter. It starts when first needed, which is after the application's listeners have run. */
public final class Deployment {
    private static final String ATTRIBUTE = Deployment.class.getName();
    private static final String FILTER_CLASS = "dev.weir.RateLimitFilter";

    private final ServletContext context;
    private final List<Runnable> checks = new ArrayList<>();
    private volatile @Nullable RateLimiter limiter;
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

    public RateLimiter limiter() {
        RateLimiter running = limiter;
        return running != null ? running : startLimiter();
    }

    /** Adds something that throws if the application is wrong. It runs once the limiter is known. */
    public synchronized void checkAtStart(Runnable check) {
        checks.add(check);
    }

    /** The limiter for a filter that is starting. A failed check leaves nothing running. */
    public synchronized RateLimiter checkedLimiter() {
        runChecks();
        return limiter();
    }

    /** Takes a limiter that the caller built, and will close itself. */
    public synchronized void use(RateLimiter supplied) {
        if (limiter != null && !limiter.equals(supplied)) {
            throw new IllegalStateException("Weir was given a limiter, but the application already has"
                    + " another. Call RateLimitFilter.use(context, limiter) in a ServletContextListener, before"
                    + " anything asks for the limiter.");
        }
        limiter = supplied;
        context.setAttribute(RateLimiter.class.getName(), supplied);
    }

    public synchronized void close() {
        if (own && limiter != null) {
            limiter.close();
        }
    }

    /** Starts as much as it can without the application's own filter, which may be about to bring a limiter. */
    synchronized void start() {
        runChecks();
        if (declaredFilters().isEmpty()) {
            limiter();
        } else if (limiter == null) {
            Settings.read(configuration().get(), context.getContextPath());
        }
    }

    /** The application's own registrations of the filter. */
    List<? extends FilterRegistration> declaredFilters() {
        return context.getFilterRegistrations().values().stream()
                .filter(registration -> FILTER_CLASS.equals(registration.getClassName()))
                .toList();
    }

    private synchronized RateLimiter startLimiter() {
        RateLimiter running = limiter;
        if (running == null) {
            Extensions extensions = new Extensions();
            if (Classes.exists("jakarta.enterprise.inject.spi.CDI")) {
                CdiExtension.discoverBeans(extensions);
            }
            extensions.discover(loaderOf(context));
            running = Limiter.start(configuration(), context.getContextPath(), extensions);
            use(running);
            own = true;
        }
        return running;
    }

    /** A failed check stays, to fail again: Payara carries on when a filter fails, but not when a servlet does. */
    private void runChecks() {
        try {
            checks.forEach(Runnable::run);
            checks.clear();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private Supplier<Values> configuration() {
        List<Map<String, String>> parameters = parameters();
        ClassLoader loader = loaderOf(context);
        return () -> Sources.read(parameters, loader);
    }

    static ClassLoader loaderOf(ServletContext context) {
        return Objects.requireNonNullElse(context.getClassLoader(), Deployment.class.getClassLoader());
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
