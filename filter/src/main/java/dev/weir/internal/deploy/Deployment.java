package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Host;
import jakarta.servlet.ServletContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A web application's one limiter. That is the one given to {@link #use}, or else a framework's, the application's CDI
 * bean, or one that starts when first needed, which is after the application's listeners have run.
 */
public final class Deployment {
    private static final String ATTRIBUTE = Deployment.class.getName();

    private final ServletContext context;
    private final WebHost host;
    private final List<Runnable> checks = new ArrayList<>();
    private volatile @Nullable RateLimiter limiter;
    private volatile @Nullable Supplier<RateLimiter> framework;
    private boolean askingCdi;
    private boolean holdsFailures;
    private @Nullable RuntimeException heldFailure;

    /** The parameters that the limiter has read, or null unless it was started here. */
    private @Nullable List<Map<String, String>> startedWith;

    private Deployment(ServletContext context) {
        this.context = context;
        this.host = new WebHost(context);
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
        if (running != null) {
            return running;
        }
        Supplier<RateLimiter> owner = framework;
        // A framework has locks of its own, so it is asked without this one.
        return owner != null ? use(owner.get()) : findLimiter();
    }

    /** Takes a limiter that the caller built, and will close itself. */
    public synchronized RateLimiter use(RateLimiter supplied) {
        if (limiter != null && !limiter.equals(supplied)) {
            throw new IllegalStateException("Weir was given a limiter, but the application already has"
                    + " another. Call RateLimitFilter.use(context, limiter) in a ServletContextListener, before"
                    + " anything asks for the limiter.");
        }
        limiter = supplied;
        context.setAttribute(RateLimiter.class.getName(), supplied);
        return supplied;
    }

    /**
     * Leaves it to a framework to start and close the limiter, to place the filters and to check the annotations. Call
     * it before filters start.
     *
     * @param owner asked when the limiter is first needed, unless {@link #use} has given one
     */
    public void handOver(Supplier<RateLimiter> owner) {
        framework = owner;
    }

    public boolean isHandedOver() {
        return framework != null;
    }

    /** Whether the application has registered {@code RateLimitFilter} itself. */
    public boolean isFilterDeclared() {
        return !host.findDeclaredFilters().isEmpty();
    }

    /** The application, with its context parameters and those of its declared filter. */
    public Host host() {
        return webHost();
    }

    /** Adds something that throws if the application is wrong. It runs once the limiter is known. */
    public synchronized void checkAtStart(Runnable check) {
        checks.add(check);
    }

    /** Runs what a filter does to start, and sees to it that a failure stops deployment. */
    public synchronized void startFilter(Runnable start) {
        try {
            if (heldFailure == null) {
                start.run();
            }
        } catch (RuntimeException e) {
            if (!holdsFailures) {
                throw e;
            }
            heldFailure = e;
        }
    }

    /** The gate for a filter that is starting to serve the rules' paths. A failure leaves nothing running. */
    public synchronized Gate mount() {
        try {
            RateLimiter running = limiter();
            catchUp(running);
            checks.forEach(Runnable::run);
            checks.clear();
            Gate gate = Gate.of(running);
            gate.mount(context.getContextPath());
            return gate;
        } catch (RuntimeException e) {
            if (startedWith != null) {
                close();
                limiter = null;
                startedWith = null;
            }
            throw e;
        }
    }

    public synchronized void close() {
        if (startedWith != null && limiter != null) {
            limiter.close();
        }
    }

    /**
     * Keeps a filter's failure for {@link #throwHeldFailure}. Payara carries on without a filter that has thrown, and
     * then gives this application's MicroProfile Config to those that it deploys later.
     */
    synchronized void holdFailures() {
        holdsFailures = true;
    }

    synchronized void throwHeldFailure() {
        holdsFailures = false;
        if (heldFailure != null) {
            close();
            throw heldFailure;
        }
    }

    WebHost webHost() {
        host.findDeclaredFilters();
        return host;
    }

    /** A listener may have asked for the limiter before all parameters were there to be read. */
    private void catchUp(RateLimiter running) {
        List<Map<String, String>> now = webHost().settings();
        if (startedWith != null && !startedWith.equals(now)) {
            running.reload();
            startedWith = now;
        }
    }

    private synchronized RateLimiter findLimiter() {
        RateLimiter running = limiter;
        if (running != null) {
            return running;
        }
        Optional<RateLimiter> bean = applicationsBean();
        if (bean.isPresent()) {
            return use(bean.get());
        }
        RateLimiter started = use(webHost().start());
        startedWith = host.settings();
        return started;
    }

    /** The bean's producer may itself ask for the deployed limiter, which then has to be started. */
    private Optional<RateLimiter> applicationsBean() {
        if (!WebHost.HAS_CDI || askingCdi) {
            return Optional.empty();
        }
        askingCdi = true;
        try {
            return CdiBeans.applicationsLimiter();
        } finally {
            askingCdi = false;
        }
    }
}
