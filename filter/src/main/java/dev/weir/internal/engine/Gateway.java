package dev.weir.internal.engine;

import dev.weir.Rule;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Overview;
import dev.weir.internal.adapter.Paths;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.adapter.Visit;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.Settings;
import dev.weir.internal.decide.Decider;
import dev.weir.internal.decide.Limiting;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.manage.Census;
import dev.weir.internal.manage.Metrics;
import dev.weir.internal.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The running limiter, as adapters use it. */
final class Gateway implements Gate {
    /** An annotation's limits in whatever book is in force. */
    record Aim(Rules rules, Function<RuleBook, Limiting> in, Set<String> pathParameters) implements Target {
        @Override
        public boolean needsPrincipal() {
            return in.apply(rules.book()).needsPrincipal();
        }
    }

    final Rules rules;
    final Decider decider;
    final Evidence evidence = new Evidence();
    private final Metrics metrics;
    private final Rollout rollout;
    private final Census census;
    private final boolean clustered;
    private final boolean mayBlock;
    private volatile boolean mounted;
    private volatile boolean hasTargets;

    Gateway(
            Rules rules,
            Decider decider,
            Metrics metrics,
            Rollout rollout,
            Census census,
            boolean clustered,
            boolean callsApplication) {
        this.rules = rules;
        this.decider = decider;
        this.metrics = metrics;
        this.rollout = rollout;
        this.census = census;
        this.clustered = clustered;
        this.mayBlock = clustered || callsApplication;
    }

    @Override
    public void mount(String contextPath) {
        Settings settings = rules.book().settings;
        if (clustered
                && !settings.hasOwnNamespace()
                && !contextPath.isEmpty()
                && !settings.namespace().equals(contextPath)) {
            throw new IllegalStateException("This limiter was built before its context path " + Text.quote(contextPath)
                    + " was known, so it would share its buckets with every other such application in the cluster. Call"
                    + " set(\"ratelimit.namespace\", " + Text.quote(contextPath) + ") on the builder; or give it "
                    + Text.quote(settings.namespace()) + " to keep the counts that the cluster has.");
        }
        if (!mounted) {
            rollout.restore();
        }
        rules.mount(contextPath);
        mounted = true;
    }

    @Override
    public boolean isMounted() {
        return mounted;
    }

    @Override
    public Target declare(Rule rule) {
        RuleLimits limits = rules.declare(rule);
        return aim(
                book -> limits,
                limits.settings().key().stream()
                        .filter(part -> part.kind() == KeyPart.Kind.PATH)
                        .map(KeyPart::name)
                        .collect(Collectors.toSet()));
    }

    @Override
    public Target rule(String name) {
        rollout.makeRoomFor(name);
        String exact = rules.require(name);
        return aim(book -> rules.named(book, exact), Set.of());
    }

    @Override
    public Target form(String parameter) {
        return aim(book -> book.submissions.readingIdFrom(parameter), Set.of(parameter));
    }

    @Override
    public boolean hasTargets() {
        return hasTargets;
    }

    @Override
    public List<String> rulesFor(String method, List<List<String>> pathReadings) {
        return rules.book().match(method, pathReadings, Stage.ONLY).stream()
                .map(match -> match.limiting().policy().name())
                .distinct()
                .toList();
    }

    @Override
    public boolean covers(String method, List<List<String>> pathReadings, Stage stage) {
        return !rules.book().match(method, pathReadings, stage).isEmpty();
    }

    @Override
    public boolean mayRefuse(String method, String pathTemplate) {
        return rules.book().match(method, List.of(Paths.split(pathTemplate)), Stage.ONLY).stream()
                .anyMatch(match -> !match.limiting().policy().dryRun());
    }

    @Override
    public boolean mayRefuse(Target target) {
        RuleBook book = rules.book();
        return book.settings.enabled()
                && !((Aim) target).in().apply(book).policy().dryRun();
    }

    @Override
    public Map<String, String> settings() {
        return rules.book().settings.values().text();
    }

    @Override
    public List<String> quotaFields() {
        return rules.book().settings.responses().dialects().stream()
                .flatMap(dialect -> dialect.fieldNames().stream())
                .toList();
    }

    @Override
    public Overview overview() {
        return census.take(rules.book().settings, rules.summaries());
    }

    @Override
    public void watchCounters(Consumer<Counter> watcher) {
        metrics.watch(watcher);
    }

    @Override
    public boolean mayBlock() {
        return mayBlock;
    }

    @Override
    public Visit newVisit() {
        return new Passage(this);
    }

    private Target aim(Function<RuleBook, Limiting> in, Set<String> pathParameters) {
        hasTargets = true;
        return new Aim(rules, in, pathParameters);
    }
}
