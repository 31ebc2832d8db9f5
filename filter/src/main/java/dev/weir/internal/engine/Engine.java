package dev.weir.internal.engine;

import dev.weir.Decision;
import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.internal.decide.Decider;
import dev.weir.internal.decide.Limiting;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.reply.Cors;
import dev.weir.internal.reply.Header;
import dev.weir.internal.reply.Reply;
import dev.weir.internal.request.Caller;
import dev.weir.internal.request.Request;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The running limiter, as HTTP adapters use it. */
public final class Engine {
    /** Something that applies to a request, with the path parameters that it reads. */
    private record Match(Limiting limiting, Map<String, String> parameters) {}

    private final Limiter limiter;
    private volatile boolean hasTargets;

    Engine(Limiter limiter) {
        this.limiter = limiter;
    }

    public static Engine of(RateLimiter limiter) {
        if (limiter instanceof Limiter ours) {
            return ours.engine;
        }
        throw new IllegalArgumentException("Expected a limiter from RateLimiter.builder(), not " + limiter.getClass());
    }

    /** Adds a rule that lasts through reloads. Declaring an equal one again gives the same buckets. */
    public Target declare(Rule rule) {
        RuleLimits limits = limiter.declare(rule);
        return target(book -> limits);
    }

    /** A configured rule, which from now on cannot be removed. Its paths and methods play no part. */
    public Target rule(String name) {
        String exact = limiter.require(name);
        return target(book -> limiter.rule(book, exact));
    }

    /** A submission to the form in that path parameter. */
    public Target form(String parameter) {
        return target(book -> book.submissions.readingIdFrom(parameter));
    }

    /** Whether a request that the filter lets by may still be decided later. */
    public boolean hasTargets() {
        return hasTargets;
    }

    /** Whether one of the targets may read the principal, and so has to wait for authentication. */
    public boolean needsPrincipal(List<Target> targets) {
        RuleBook book = limiter.book;
        for (Target target : targets) {
            if (target.in.apply(book) instanceof RuleLimits rule && rule.needsPrincipal()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Applies whatever is configured for the request's path.
     *
     * @param readings the path's segments, in each way in which the server might route it
     * @param visit called only if something applies
     * @return the refusal, or null if the request may go on
     */
    public @Nullable Decision decide(Request request, List<List<String>> readings, Supplier<Visit> visit) {
        RuleBook book = limiter.book;
        List<Match> matches = new ArrayList<>(2);
        for (List<String> path : readings) {
            for (RuleBook.Route route : book.routes.find(path)) {
                if (route.applies(request.method(), path)) {
                    matches.add(new Match(route.limiting(), route.pattern().parameters(path)));
                }
            }
        }
        return matches.isEmpty() ? null : decide(book, request, matches, visit.get());
    }

    /** Applies the targets together. Returns the refusal, or null if the request may go on. */
    public @Nullable Decision decide(
            Request request, List<Target> targets, Map<String, String> pathParameters, Visit visit) {
        RuleBook book = limiter.book;
        List<Match> matches = new ArrayList<>(targets.size());
        targets.forEach(target -> matches.add(new Match(target.in.apply(book), pathParameters)));
        return decide(book, request, matches, visit);
    }

    /**
     * Gives back what the request was charged before, and renders the refusal.
     *
     * @param existing the response's headers so far, by name
     */
    public Reply refuse(Decision refusal, Request request, Visit visit, Function<String, Collection<String>> existing) {
        if (!(refusal instanceof Verdict verdict) || verdict.allowed()) {
            throw new IllegalArgumentException("Expected a refusal from the limiter, not " + refusal + ".");
        }
        RuleBook book = limiter.book;
        visit.refused();
        return book.replies.refusal(verdict, new Caller(request, book.settings.addresses()), existing);
    }

    /** The quota fields for a request that passed, unless its status is a 3xx. */
    public List<Header> fields(Visit visit, int status) {
        return status / 100 == 3 ? List.of() : limiter.book.replies.fields(visit.passes());
    }

    public Cors cors() {
        return limiter.book.replies.cors();
    }

    private Target target(Function<RuleBook, Limiting> in) {
        hasTargets = true;
        return new Target(in);
    }

    private @Nullable Decision decide(RuleBook book, Request request, List<Match> matches, Visit visit) {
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
