package dev.weir.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weir.Decision;
import dev.weir.Health;
import dev.weir.RateLimiter;
import dev.weir.RefusedClient;
import dev.weir.Rule;
import dev.weir.RuleSummary;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Host;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.Settings;
import dev.weir.internal.config.Sources;
import dev.weir.internal.config.Values;
import dev.weir.internal.decide.Bill;
import dev.weir.internal.decide.Calendar;
import dev.weir.internal.decide.Decider;
import dev.weir.internal.decide.FormDirectory;
import dev.weir.internal.decide.FormLimits;
import dev.weir.internal.decide.Key;
import dev.weir.internal.decide.RefusalList;
import dev.weir.internal.decide.Reporter;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.manage.Census;
import dev.weir.internal.manage.JmxView;
import dev.weir.internal.manage.Metrics;
import dev.weir.internal.manage.Refusals;
import dev.weir.internal.request.Address;
import dev.weir.internal.share.Peers;
import dev.weir.internal.store.Step;
import dev.weir.internal.store.StoreHealth;
import dev.weir.internal.text.Text;
import dev.weir.internal.work.Chores;
import dev.weir.spi.FormLookup;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The running limiter, from its start to its close, as code uses it. */
public final class Limiter implements RateLimiter, Gate.Keeper {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(15);
    private static final Duration LONGEST_WAIT = Duration.ofDays(366);
    private static final Duration LEAST_PATIENCE_WITH_PEERS = Duration.ofSeconds(5);

    private final Backend backend;
    private final Decider decider;
    private final @Nullable FormDirectory directory;
    private final Metrics metrics;
    private final Rules rules;
    private final RefusalList refusedHere;
    private final Peers peers;
    private final Refusals refusals;
    private final Rollout rollout;
    private final Gateway gateway;
    private final Turns turns = new Turns();
    private final Chores sweeper = new Chores("weir-sweeper");
    private final @Nullable JmxView jmx;
    private volatile boolean closed;

    public static Limiter start(Host host) {
        Extensions extensions = new Extensions();
        extensions.discover(host::beans);
        extensions.discover(host.loader());
        extensions.meterRegistry = Metrics.registryAmong(host::beans);
        extensions.dataSourceBeans = () -> host.beans(DataSource.class);
        return start(() -> Sources.read(host.settings(), host.loader()), host.contextPath(), extensions, false);
    }

    /**
     * Reads the source now and at each reload.
     *
     * @param fromCode whether it is of use without an adapter, which otherwise logs what is limited
     */
    public static Limiter start(
            Supplier<Values> source, String defaultNamespace, Extensions extensions, boolean fromCode) {
        Settings settings = Settings.read(source.get(), defaultNamespace);
        InstantSource clock = extensions.clock;
        // The system's monotonic clock cannot be stepped, and is quicker to read.
        LongSupplier customClock = clock == null ? null : () -> nanos(clock.instant());
        Backend backend = Backend.open(settings, extensions, customClock);
        Metrics metrics = new Metrics(backend.store, settings.namespace(), extensions.meterRegistry);
        try {
            Limiter limiter = new Limiter(source, settings, extensions, backend, metrics, customClock);
            LOG.log(
                    Level.INFO,
                    "Weir keeps the buckets of the namespace " + Text.quote(settings.namespace()) + " in "
                            + backend.description + "."
                            + (fromCode ? "\n" + limiter.rules.book().describe() : ""));
            return limiter;
        } catch (RuntimeException e) {
            metrics.close();
            backend.close();
            throw e;
        }
    }

    private Limiter(
            Supplier<Values> source,
            Settings settings,
            Extensions extensions,
            Backend backend,
            Metrics metrics,
            @Nullable LongSupplier customClock) {
        InstantSource clock = requireNonNullElse(extensions.clock, InstantSource.system());
        FormDirectory forms = extensions.formProvider == null
                ? null
                : new FormDirectory(extensions.formProvider, customClock == null ? System::nanoTime : customClock);
        this.backend = backend;
        this.metrics = metrics;
        this.directory = forms;
        this.refusedHere = new RefusalList(clock, backend.store.keys());
        this.decider = new Decider(
                backend.store,
                new Calendar(clock, settings.zone()),
                settings.store().onFailure(),
                new Reporter(extensions.listeners, refusedHere));
        boolean databaseChosen = settings.store().database() != null || extensions.dataSource != null;
        this.rules = new Rules(
                settings, new RuleMaker(decider, metrics, clock, forms, extensions, databaseChosen), refusedHere);
        this.peers = new Peers(
                backend.notices,
                Collections.max(
                        List.of(LEAST_PATIENCE_WITH_PEERS, settings.store().timeout())));
        this.refusals = new Refusals(refusedHere, decider, peers);
        this.rollout = new Rollout(rules, source, peers);
        Census census = new Census(peers, metrics, clock, this::health, () -> rules.book().fingerprint);
        this.gateway = new Gateway(
                rules,
                decider,
                metrics,
                rollout,
                census,
                backend.notices != null,
                RuleMaker.callsApplication(extensions));
        metrics.countIgnoredForwardsWith(rules::ignoredForwards);
        metrics.compareRulesWith(rollout::rulesDiffer);
        if (backend.notices != null) {
            backend.notices.onReset(refusedHere::heardOf);
        }
        if (forms != null && backend.notices != null) {
            backend.notices.onFormsChanged(forms::changed);
        }
        this.jmx = settings.jmx() ? JmxView.register(this, metrics, settings.namespace()) : null;
        rollout.start();
        sweeper.every(SWEEP_NANOS, () -> {
            census.sample();
            refusedHere.sweep();
            backend.store.apply(Step.sweep(clock.instant().getEpochSecond()));
            if (forms != null) {
                forms.sweep();
            }
        });
    }

    @Override
    public Gate gate() {
        return gateway;
    }

    @Override
    public Decision check(String rule, String key) {
        RuleBook book = book();
        return rules.named(book, rule).check(present(key), book.settings);
    }

    @Override
    public Decision check(String rule, String key, long cost) {
        if (cost < 0) {
            throw new IllegalArgumentException("The cost must be zero or more, not " + cost + ".");
        }
        return decider.decide(bill(rule, key, OptionalLong.of(cost)));
    }

    @Override
    public Decision acquire(String rule, String key, Duration longestWait) throws InterruptedException {
        return Turns.waitFor(decider.reserve(bill(rule, key, OptionalLong.empty()), patienceNanos(longestWait)));
    }

    @Override
    public CompletionStage<Decision> acquireAsync(String rule, String key, Duration longestWait) {
        Bill bill = bill(rule, key, OptionalLong.empty());
        long patience = patienceNanos(longestWait);
        return turns.later(() -> decider.reserve(bill, patience));
    }

    @Override
    public Decision checkForm(String formId, String address) {
        return decider.decide(formBill(formId, address, FormLimits.Purpose.CHARGE));
    }

    @Override
    public Decision peek(String rule, String key) {
        RuleBook book = book();
        List<Verdict> readings = rules.named(book, rule).billsOf(present(key), book.settings, false).stream()
                .map(decider::peek)
                .toList();
        return readings.stream()
                .filter(Decision::found)
                .min(Comparator.comparingLong(Decision::remaining))
                .orElse(readings.get(0));
    }

    @Override
    public Decision peekForm(String formId, String address) {
        return decider.peek(formBill(formId, address, FormLimits.Purpose.PEEK));
    }

    @Override
    public boolean reset(String rule, String key) {
        RuleBook book = book();
        return rules.named(book, rule).billsOf(present(key), book.settings, true).stream()
                        .filter(decider::reset)
                        .count()
                > 0;
    }

    @Override
    public boolean resetForm(String formId, String address) {
        return decider.reset(formBill(formId, address, FormLimits.Purpose.RESET));
    }

    @Override
    public void resetAll() {
        checkOpen();
        decider.resetAll();
    }

    @Override
    public void formsChanged() {
        if (directory != null) {
            directory.changed();
        }
        if (backend.notices != null) {
            backend.notices.announceFormsChanged();
        }
    }

    @Override
    public void setRules(Rule... replacements) {
        rollout.changeHere(Values.of(replacements));
    }

    @Override
    public void reload() {
        rollout.changeHere(null);
    }

    @Override
    public void setRulesEverywhere(Rule... replacements) {
        checkOpen();
        rollout.changeEverywhere(Values.of(replacements));
    }

    @Override
    public void reloadEverywhere() {
        checkOpen();
        rollout.changeEverywhere(null);
    }

    @Override
    public List<RuleSummary> explain(String method, String path) {
        return Summaries.explain(book(), method, path);
    }

    @Override
    public List<RefusedClient> refused() {
        checkOpen();
        return refusals.current();
    }

    @Override
    public List<RefusedClient> findRefused(String requestIdOrKey) {
        RuleBook book = book();
        String text = requestIdOrKey.strip();
        if (text.isEmpty()) {
            throw new IllegalArgumentException("Expected a request id or a key, such as 198.51.100.7.");
        }
        Address address = Address.parse(text);
        Set<Long> marks = new HashSet<>(List.of(refusedHere.mark(new Key.Word(text))));
        if (address != null) {
            marks.add(refusedHere.mark(new Key.Ip(book.settings.addresses().counted(address))));
        }
        book.rules.values().stream()
                .filter(rule -> rule.settings().key().get(0).kind() == KeyPart.Kind.RESOLVER)
                .flatMap(rule -> refusedHere.marks(rule.billsOf(text, book.settings, true)))
                .forEach(marks::add);
        return refusals.find(marks);
    }

    @Override
    public boolean unblock(String id) {
        checkOpen();
        return refusals.unblock(id.strip());
    }

    @Override
    public Health health() {
        StoreHealth store = backend.store.health();
        return new Health(
                store.degraded(),
                store.members(),
                store.peersMissing(),
                store.database() == StoreHealth.Database.DOWN,
                rollout.rulesDiffer());
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            turns.close();
            sweeper.close();
            peers.close();
            if (jmx != null) {
                jmx.unregister();
            }
            metrics.close();
            backend.close();
        }
    }

    private RuleBook book() {
        checkOpen();
        return rules.book();
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The limiter has been closed, so it counts nothing.");
        }
    }

    private Bill bill(String rule, String key, OptionalLong cost) {
        RuleBook book = book();
        return rules.named(book, rule).bill(present(key), cost, book.settings);
    }

    private Bill formBill(String formId, String address, FormLimits.Purpose purpose) {
        RuleBook book = book();
        Address whole = Address.parse(requireNonNull(address, "The address is null."));
        if (whole == null) {
            throw new IllegalArgumentException(Text.quote(address) + " is not an IP address, such as 198.51.100.7.");
        } else if (requireNonNull(formId, "The form's id is null.").isBlank()) {
            throw new IllegalArgumentException("The form's id is empty.");
        }
        Bill bill = decider.open(List.of());
        if (purpose == FormLimits.Purpose.RESET
                || (book.settings.enabled() && !book.settings.allow().contains(whole))) {
            book.submissions.claim(
                    new FormLookup(formId, "", Map.of()),
                    new Key.Ip(book.settings.addresses().counted(whole)),
                    purpose,
                    bill);
        }
        return bill;
    }

    private static String present(String key) {
        return requireNonNull(key, "The key is null. Pass the client's address where there is no other key.");
    }

    private static long patienceNanos(Duration longestWait) {
        if (longestWait.isNegative()) {
            throw new IllegalArgumentException("The longest wait must be zero or more, not " + longestWait + ".");
        }
        return Collections.min(List.of(longestWait, LONGEST_WAIT)).toNanos();
    }

    /** May overflow, which is harmless: only differences are used. */
    private static long nanos(Instant instant) {
        return instant.getEpochSecond() * 1_000_000_000 + instant.getNano();
    }
}
