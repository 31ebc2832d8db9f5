package dev.weir.internal.decide;

import static java.util.Objects.requireNonNull;

import dev.weir.Limit;
import dev.weir.Outcome;
import dev.weir.internal.config.Cost;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.request.Address;
import dev.weir.internal.request.Caller;
import dev.weir.internal.request.ClientAddresses;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.text.Text;
import dev.weir.internal.text.ThrottledLog;
import dev.weir.spi.CostFunction;
import dev.weir.spi.Resolver;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A rule, ready to be applied. */
public final class RuleLimits implements Limiting {
    private static final int MAX_PLANS = 1024;

    private final RuleSettings settings;
    private final Policy policy;
    private final KeyHash hash;
    private final KeyReader keys;
    private final boolean usesApiKey;
    private final long fixedCost;
    private final boolean unitCost;
    private final Allowance[] allowances;
    private final Map<List<Limit>, Allowance[]> plans = new ConcurrentHashMap<>();
    private final @Nullable Allowance ban;
    private final @Nullable Allowance guard;
    private final @Nullable CostFunction costFunction;
    private final ThrottledLog costFailures = new ThrottledLog();

    public RuleLimits(
            RuleSettings settings,
            Tally tally,
            KeyHash hash,
            Map<String, Resolver> resolvers,
            Map<String, CostFunction> costFunctions) {
        this.settings = settings;
        this.hash = hash;
        Cost cost = settings.cost();
        this.policy = new Policy(
                settings.name(),
                tally,
                settings.dryRun(),
                cost instanceof Cost.ContentBytes,
                settings.countsFailures() && settings.failureStatuses() == null
                        ? java.util.stream.IntStream.range(400, 500)
                                .collect(java.util.BitSet::new, java.util.BitSet::set, java.util.BitSet::or)
                        : settings.failureStatuses());
        KeyPart part = settings.key().get(0);
        Resolver resolver = part.kind() == KeyPart.Kind.RESOLVER ? find("resolver", part.name(), resolvers) : null;
        this.keys = new KeyReader(settings, resolver);
        this.usesApiKey = keys.usesApiKey();
        this.fixedCost = cost instanceof Cost.Fixed fixed ? fixed.units() : 1;
        this.unitCost = cost.equals(new Cost.Fixed(1));
        this.costFunction = cost instanceof Cost.Computed computed
                ? find("cost function", computed.function(), costFunctions)
                : null;
        this.allowances = allowancesFor(settings.limits());
        Duration banned = settings.ban();
        this.ban = policy.unlisted(
                "ban " + settings.name(), banned == null ? null : new Limit(1, banned), Allowance.Role.BAN);
        this.guard = resolver != null ? null : policy.unlisted("api guard", settings.guard(), Allowance.Role.SHARED);
    }

    public RuleSettings settings() {
        return settings;
    }

    /** Resolvers and cost functions are handed the principal, so they count as reading it. */
    public boolean needsPrincipal() {
        return costFunction != null || keys.readsPrincipal;
    }

    @Override
    public Policy policy() {
        return policy;
    }

    @Override
    public void claim(Caller caller, Verdict verdict) {
        if (guard != null) {
            claimGuard(guard, caller.countedAddress(), verdict);
        }
        long cost = cost(caller);
        List<String> apiKeys = usesApiKey ? caller.apiKeys() : List.of();
        for (int i = 0; i < Math.max(apiKeys.size(), 1); i++) {
            String apiKey = apiKeys.isEmpty() ? null : apiKeys.get(i);
            caller.chooseApiKey(apiKey);
            // An over-long key is refused before a resolver sees it.
            claim(apiKey != null && Identity.isTooLong(apiKey) ? apiKey : keys.read(caller), cost, unitCost, verdict);
        }
        caller.chooseApiKey(null);
    }

    /** For a key that code gave, at the rule's fixed cost. Addresses on the allow list owe nothing. */
    public void claim(String key, Settings all, Verdict verdict) {
        claim(key, fixedCost, unitCost, all, verdict);
    }

    public void claim(String key, long cost, Settings all, Verdict verdict) {
        claim(key, cost, false, all, verdict);
    }

    /** Every bucket in which a client known by that key may be counted, for looking at it or resetting it. */
    public void claimEverySpelling(String key, ClientAddresses addresses, Verdict verdict) {
        for (Object who : keys.readings(key, addresses)) {
            if (guard != null && who instanceof Address address) {
                claimGuard(guard, address, verdict);
            }
            claim(who, fixedCost, unitCost, verdict);
        }
    }

    private void claim(String key, long cost, boolean unit, Settings all, Verdict verdict) {
        Object who = keys.parse(key, all.addresses());
        if (all.allow().ranges().isEmpty()
                || !(who instanceof Address && all.allow().contains(requireNonNull(Address.parse(key))))) {
            claim(who, cost, unit, verdict);
        }
    }

    private void claim(Object who, long cost, boolean unit, Verdict verdict) {
        if (Identity.isTooLong(who)) {
            verdict.refuse(Outcome.TOO_LONG, policy, "", 0);
            return;
        }
        long key = Identity.key(who, hash);
        for (Allowance allowance : allowancesOf(who)) {
            if (cost > allowance.meter.quota()) {
                verdict.refuse(Outcome.TOO_COSTLY, policy, who, 0);
                return;
            }
            verdict.add(unit ? Claim.unit(allowance, key, who) : Claim.weighted(allowance, key, who, cost), key);
        }
        if (ban != null) {
            verdict.add(Claim.notBanned(ban, key, who), key);
        }
    }

    private void claimGuard(Allowance allowance, Address address, Verdict verdict) {
        long key = Identity.key(address, hash);
        verdict.add(Claim.unit(allowance, key, address), key);
    }

    private Allowance[] allowancesOf(Object who) {
        List<Limit> plan = keys.plan(who);
        if (plan.isEmpty()) {
            return allowances;
        }
        if (plans.size() > MAX_PLANS) {
            plans.clear();
        }
        return plans.computeIfAbsent(plan, this::allowancesFor);
    }

    private Allowance[] allowancesFor(List<Limit> limits) {
        return policy.allowances(
                        "rule " + settings.name(), settings.name(), limits, settings.headers() && !settings.dryRun())
                .toArray(Allowance[]::new);
    }

    private long cost(Caller caller) {
        if (settings.cost() instanceof Cost.ContentBytes bytes) {
            return caller.bodyLength().orElse(bytes.ifUnknown());
        } else if (costFunction == null) {
            return fixedCost;
        }
        try {
            long cost = costFunction.cost(caller);
            return cost < 0 ? 1 : cost;
        } catch (RuntimeException e) {
            costFailures.warn("The cost function of the rule " + settings.name() + " failed, so a request costs 1.", e);
            return 1;
        }
    }

    private <T> T find(String kind, String name, Map<String, T> known) {
        T found = known.get(name);
        if (found == null) {
            throw new IllegalArgumentException("The rule " + settings.name() + " names the " + kind + " "
                    + Text.quote(name) + ", but the known ones are " + known.keySet()
                    + ". List it in META-INF/services, make it a CDI bean, or give it to the builder.");
        }
        return found;
    }
}
