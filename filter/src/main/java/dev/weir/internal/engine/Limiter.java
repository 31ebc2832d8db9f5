package dev.weir.internal.engine;

import dev.weir.Decision;
import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Host;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.config.Sources;
import dev.weir.internal.config.Values;
import dev.weir.internal.decide.Decider;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.manage.JmxView;
import dev.weir.internal.request.Address;
import dev.weir.internal.text.Text;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The running limiter, as code uses it. */
public final class Limiter implements RateLimiter, Gate.Keeper {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    final Services services;
    final Engine engine = new Engine(this);
    volatile RuleBook book;

    private final Supplier<Values> source;
    private final Decider decider;
    private final Sweeper sweeper;
    private final @Nullable JmxView jmx;

    /** Rules that annotations declare, and names of configured rules that they rely on. */
    private final Map<String, RuleLimits> declared = new ConcurrentHashMap<>();

    private final Set<String> required = new HashSet<>();
    private boolean closed;

    public static Limiter start(Host host) {
        Extensions extensions = new Extensions();
        extensions.discover(host::beans);
        extensions.discover(host.loader());
        if (Classes.exists("io.micrometer.core.instrument.MeterRegistry")) {
            extensions.meterRegistry = host.beans(io.micrometer.core.instrument.MeterRegistry.class).stream()
                    .map(Object.class::cast)
                    .findFirst()
                    .orElse(null);
        }
        return start(() -> Sources.read(host.settings(), host.loader()), host.contextPath(), extensions);
    }

    @Override
    public Gate gate() {
        return engine;
    }

    /** Reads the source now and at each reload. */
    public static Limiter start(Supplier<Values> source, String defaultNamespace, Extensions extensions) {
        Settings settings = Settings.read(source.get(), defaultNamespace);
        Services services = new Services(settings, extensions);
        try {
            return new Limiter(source, settings, services);
        } catch (RuntimeException e) {
            services.metrics.close();
            services.store.close();
            throw e;
        }
    }

    private Limiter(Supplier<Values> source, Settings settings, Services services) {
        this.source = source;
        this.services = services;
        this.decider = services.decider;
        this.book = new RuleBook(settings, services);
        this.jmx = settings.jmx() ? JmxView.register(this, services.metrics, settings.namespace()) : null;
        this.sweeper = new Sweeper(services);
        LOG.log(
                Level.INFO,
                "Weir keeps the buckets of the namespace " + Text.quote(settings.namespace()) + " in "
                        + services.storeDescription + ".\n" + book.describe());
    }

    @Override
    public Decision check(String rule, String key) {
        RuleBook current = book;
        RuleLimits limits = rule(current, rule);
        Verdict verdict = decider.open(List.of());
        if (current.settings.enabled()) {
            limits.claim(key, current.settings, verdict);
        }
        return decider.decide(verdict);
    }

    @Override
    public Decision check(String rule, String key, long cost) {
        if (cost < 0) {
            throw new IllegalArgumentException("The cost must be zero or more, not " + cost + ".");
        }
        RuleBook current = book;
        RuleLimits limits = rule(current, rule);
        Verdict verdict = decider.open(List.of());
        if (current.settings.enabled()) {
            limits.claim(key, cost, current.settings, verdict);
        }
        return decider.decide(verdict);
    }

    @Override
    public Decision checkForm(String formId, String address) {
        RuleBook current = book;
        Address whole = parse(address);
        Verdict verdict = decider.open(List.of());
        if (current.settings.enabled() && !current.settings.allow().contains(whole)) {
            current.submissions.claim(formId, current.settings.addresses().counted(whole), verdict);
        }
        return decider.decide(verdict);
    }

    @Override
    public Decision peek(String rule, String key) {
        return decider.peek(buckets(rule, key));
    }

    @Override
    public Decision peekForm(String formId, String address) {
        return decider.peek(formBuckets(formId, address, true));
    }

    @Override
    public void reset(String rule, String key) {
        decider.reset(buckets(rule, key));
    }

    @Override
    public void resetForm(String formId, String address) {
        decider.reset(formBuckets(formId, address, false));
    }

    @Override
    public void resetAll() {
        decider.resetAll();
    }

    @Override
    public void formsChanged() {
        services.store.announceFormsChanged();
    }

    @Override
    public synchronized void setRules(Rule... rules) {
        replace(() -> book.settings.values().withRulesOf(Values.of(rules)));
    }

    @Override
    public synchronized void reload() {
        replace(source);
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            sweeper.close();
            if (jmx != null) {
                jmx.unregister();
            }
            services.metrics.close();
            services.store.close();
        }
    }

    synchronized RuleLimits declare(Rule rule) {
        RuleSettings settings = RuleSettings.of(rule);
        RuleLimits limits = declared.computeIfAbsent(rule.name(), name -> services.prepare(settings));
        if (!limits.settings().equals(settings) || book.rules.containsKey(rule.name())) {
            throw new IllegalArgumentException("There is another rule named " + rule.name() + ".");
        }
        return limits;
    }

    synchronized String require(String rule) {
        String name = rule(book, rule).settings().name();
        if (!declared.containsKey(name)) {
            required.add(name);
        }
        return name;
    }

    RuleLimits rule(RuleBook current, String name) {
        RuleLimits limits = current.rules.get(name);
        if (limits == null) {
            String lowerCase = name.toLowerCase(Locale.ROOT);
            limits = current.rules.getOrDefault(lowerCase, declared.get(lowerCase));
        }
        if (limits == null) {
            Set<String> known = new HashSet<>(current.rules.keySet());
            known.addAll(declared.keySet());
            throw new IllegalArgumentException("There is no rule named " + Text.quote(name) + ". "
                    + Text.nearest(name, known)
                            .map(nearest -> "The nearest is " + nearest + ".")
                            .orElse("Add one, such as ratelimit.rule.login.limit = 5/1m."));
        }
        return limits;
    }

    private void replace(Supplier<Values> values) {
        try {
            Settings settings = Settings.read(values.get(), book.settings.namespace());
            book.settings.checkReplaceableBy(settings);
            Set<String> names =
                    settings.rules().stream().map(RuleSettings::name).collect(Collectors.toSet());
            for (String name : required) {
                if (!names.contains(name)) {
                    throw new IllegalArgumentException("The rule " + name + " has to stay: an annotation names it.");
                }
            }
            for (String name : declared.keySet()) {
                if (names.contains(name)) {
                    throw new IllegalArgumentException("An annotation already declares a rule named " + name + ".");
                }
            }
            book = new RuleBook(settings, services);
            LOG.log(Level.INFO, "The rules have been replaced. " + book.describe());
        } catch (IllegalArgumentException e) {
            LOG.log(Level.WARNING, "The old rules stay. " + e.getMessage());
            throw e;
        }
    }

    private Verdict buckets(String rule, String key) {
        RuleBook current = book;
        Verdict verdict = decider.open(List.of());
        rule(current, rule).claimEverySpelling(key, current.settings.addresses(), verdict);
        return verdict;
    }

    private Verdict formBuckets(String formId, String address, boolean withWholeForm) {
        RuleBook current = book;
        Verdict verdict = decider.open(List.of());
        current.submissions.inspect(
                formId, current.settings.addresses().counted(parse(address)), withWholeForm, verdict);
        return verdict;
    }

    private static Address parse(String address) {
        Address parsed = Address.parse(address);
        if (parsed == null) {
            throw new IllegalArgumentException(Text.quote(address) + " is not an IP address, such as 198.51.100.7.");
        }
        return parsed;
    }
}
