package dev.weir.internal.engine;

import dev.weir.Decision;
import dev.weir.Rule;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.adapter.Visit;
import dev.weir.internal.decide.Decider;
import dev.weir.internal.decide.Limiting;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.reply.Cors;
import dev.weir.internal.request.Caller;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The running limiter, as HTTP adapters use it. */
public final class Engine implements Gate {
    /** Something that applies to a request, with the path parameters that it reads. */
    private record Match(Limiting limiting, Map<String, String> parameters) {}

    private final Limiter limiter;
    private volatile boolean hasTargets;

    Engine(Limiter limiter) {
        this.limiter = limiter;
    }

    private volatile boolean mounted;

    private record Aim(Limiter limiter, Function<RuleBook, Limiting> in, Set<String> pathParameters) implements Target {
        @Override
        public boolean needsPrincipal() {
            return in.apply(limiter.book) instanceof RuleLimits rule && rule.needsPrincipal();
        }
    }

    @Override
    public void mount(String contextPath) {
        mounted = true;
    }

    @Override
    public boolean isMounted() {
        return mounted;
    }

    @Override
    public boolean mayBlock() {
        return !(limiter.services.store instanceof dev.weir.internal.store.LocalStore);
    }

    @Override
    public Visit newVisit() {
        return new Passage(this);
    }

    @Override
    public List<String> rulesFor(String method, List<List<String>> readings) {
        return readings.stream()
                .flatMap(path -> limiter.book.routes.find(path).stream().filter(route -> route.applies(method, path)))
                .map(route -> route.limiting().policy().name())
                .distinct()
                .toList();
    }
    /** Adds a rule that lasts through reloads. Declaring an equal one again gives the same buckets. */
    public Target declare(Rule rule) {
        RuleLimits limits = limiter.declare(rule);
        return target(
                book -> limits,
                limits.settings().key().stream()
                        .filter(p -> p.kind() == dev.weir.internal.config.KeyPart.Kind.PATH)
                        .map(p -> p.name())
                        .collect(java.util.stream.Collectors.toSet()));
    }

    /** A configured rule, which from now on cannot be removed. Its paths and methods play no part. */
    public Target rule(String name) {
        String exact = limiter.require(name);
        return target(book -> limiter.rule(book, exact), Set.of());
    }

    /** A submission to the form in that path parameter. */
    public Target form(String parameter) {
        return target(book -> book.submissions.readingIdFrom(parameter), Set.of(parameter));
    }

    /** Whether a request that the filter lets by may still be decided later. */
    public boolean hasTargets() {
        return hasTargets;
    }

    /**
     * Applies whatever is configured for the request's path.
     *
     * @param readings the path's segments, in each way in which the server might route it
     * @param visit called only if something applies
     * @return the refusal, or null if the request may go on
     */
    public @Nullable Decision decide(Request request, List<List<String>> readings, Stage stage, Passage visit) {
        RuleBook book = limiter.book;
        List<Match> matches = new ArrayList<>(2);
        for (List<String> path : readings) {
            for (RuleBook.Route route : book.routes.find(path)) {
                if (route.applies(request.method(), path)
                        && (stage == Stage.ONLY
                                || (stage == Stage.AFTER_AUTHENTICATION)
                                        == (route.limiting() instanceof RuleLimits rule && rule.needsPrincipal()))) {
                    matches.add(new Match(route.limiting(), route.pattern().parameters(path)));
                }
            }
        }
        return matches.isEmpty() ? null : decide(book, request, matches, visit);
    }

    /** Applies the targets together. Returns the refusal, or null if the request may go on. */
    public @Nullable Decision decide(
            Request request, List<Target> targets, Map<String, String> pathParameters, Passage visit) {
        RuleBook book = limiter.book;
        List<Match> matches = new ArrayList<>(targets.size());
        targets.forEach(target -> matches.add(new Match(((Aim) target).in.apply(book), pathParameters)));
        return decide(book, request, matches, visit);
    }

    /**
     * Gives back what the request was charged before, and renders the refusal.
     *
     * @param existing the response's headers so far, by name
     */
    public Reply refuse(
            Decision refusal, Request request, Passage visit, Function<String, Collection<String>> existing) {
        if (!(refusal instanceof Verdict verdict) || verdict.allowed()) {
            throw new IllegalArgumentException("Expected a refusal from the limiter, not " + refusal + ".");
        }
        RuleBook book = limiter.book;
        visit.refused();
        return book.replies.refusal(verdict, new Caller(request, book.settings.addresses()), existing);
    }

    /** The quota fields for a request that passed, unless its status is a 3xx. */
    public List<Header> fields(Passage visit, int status) {
        return status / 100 == 3 ? List.of() : limiter.book.replies.fields(visit.passes());
    }

    public Cors cors() {
        return limiter.book.replies.cors();
    }

    private Target target(Function<RuleBook, Limiting> in, Set<String> parameters) {
        hasTargets = true;
        return new Aim(limiter, in, parameters);
    }

    private @Nullable Decision decide(RuleBook book, Request request, List<Match> matches, Passage visit) {
        Caller caller = new Caller(request, book.settings.addresses());
        if (!book.settings.enabled() || caller.isPreflight() || caller.isIn(book.settings.allow())) {
            return null;
        }
        Decider decider = limiter.services.decider;
        Verdict live = decider.open(visit.passes());
        for (Match match : matches) {
            if (!match.limiting.policy().dryRun() && live.allowed()) {
                caller.matched(match.parameters);
                match.limiting.claim(caller, live);
            }
        }
        if (!decider.decide(live).allowed()) {
            return live;
        }
        visit.passed(live);
        // Each dry run is decided by itself, and only for requests that it would have got to see.
        for (Match match : matches) {
            if (match.limiting.policy().dryRun()) {
                Verdict trial = decider.open(visit.passes());
                caller.matched(match.parameters);
                match.limiting.claim(caller, trial);
                visit.passed(decider.decide(trial));
            }
        }
        return null;
    }
}
