package dev.weir.internal.adapter;

import dev.weir.RateLimiter;
import dev.weir.Rule;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The running limiter, as adapters use it. Thread-safe. */
public interface Gate {
    /** The names of the built-in rules for forms, which no other rule may have. */
    Set<String> FORM_RULES = Set.of("forms", "schema", "frame");

    /** A limiter that has a gate. A container's proxy of it is none. */
    interface Keeper {
        Gate gate();
    }

    /** How often a rule has had an outcome on this node, such as {@code allowed} or {@code limited}. It never falls. */
    record Counter(String rule, String outcome, LongSupplier count) {}

    static Gate of(RateLimiter limiter) {
        if (limiter instanceof Keeper ours) {
            return ours.gate();
        }
        throw new IllegalArgumentException("Expected a limiter from RateLimiter.builder(), not " + limiter.getClass());
    }

    /**
     * Says that from now on an adapter applies the rules' paths below that context path. Only then does the log list
     * them as limited. Calling it again does no harm.
     *
     * @throws IllegalStateException if the limiter would share its buckets with other applications by accident
     */
    void mount(String contextPath);

    /** Whether some adapter has called {@link #mount}. */
    boolean isMounted();

    /** Adds a rule that lasts through reloads. Declaring an equal one again gives the same buckets. */
    Target declare(Rule rule);

    /** A configured rule, which from now on cannot be removed. Its paths and methods play no part. */
    Target rule(String name);

    /** A submission to the form in that path parameter. */
    Target form(String parameter);

    /** Whether a request that no path covers may still be decided later. */
    boolean hasTargets();

    /** The names of the rules that cover the request. The path is given as for {@link Visit#decide}. */
    List<String> rulesFor(String method, List<List<String>> pathReadings);

    /** Whether {@link Visit#decide} would apply anything at that stage. */
    boolean covers(String method, List<List<String>> pathReadings, Stage stage);

    /**
     * Whether a configured path may refuse requests to that operation. A dry run does not.
     *
     * @param pathTemplate below the context path, such as {@code /orders/{id}}
     */
    boolean mayRefuse(String method, String pathTemplate);

    /** Whether the target may refuse requests. A dry run does not. */
    boolean mayRefuse(Target target);

    /** The settings in force, with the keys spelled as by {@link Configured#keys}. Some values are secret. */
    Map<String, String> settings();

    /** The names of the quota fields that responses have. */
    List<String> quotaFields();

    /** Asks every node, and may wait some seconds for one that hangs. */
    Overview overview();

    /** Hands over each counter once: now those that exist, and later those of each new rule. */
    void watchCounters(Consumer<Counter> watcher);

    /** Whether a visit may wait, for the cluster or for the application's code, and so must stay off an event loop. */
    boolean mayBlock();

    /** Begins a request. It is cheap, and a visit that nothing counted needs no ending. */
    Visit newVisit();
}
