package dev.weir.internal.decide;

import static java.util.Objects.requireNonNull;

import dev.weir.Decision;
import dev.weir.Limit;
import dev.weir.Outcome;
import dev.weir.internal.config.Cost;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.request.Address;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.LocalStore;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Store;
import dev.weir.internal.work.Bulkhead;
import dev.weir.spi.CostFunction;
import dev.weir.spi.Resolver;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule, ready to be applied. */
public final class RuleLimits implements Limiting {
    private static final int MAX_PLANS = 1024;
    private static final long NO_COST = -1;

    private final RuleSettings settings;
    private final Policy policy;
    private final Decider decider;
    private final KeyHash hash;
    private final KeyReader keys;
    private final boolean usesApiKey;
    private final boolean needsPrincipal;
    private final Price fixedPrice;
    private final Allowance[] allowances;
    private final Allowance[] guards;
    private final @Nullable Allowance ban;
    private final @Nullable Customers customers;
    private final @Nullable Bulkhead<CostFunction> costFunction;
    private final @Nullable OneBucket oneBucket;
    private final Map<List<Limit>, Allowance[]> plans = new ConcurrentHashMap<>();
    private final Consumer<List<Limit>> checkPlan;

    /** @param checkPlan hears of each new plan that the resolver gives */
    public RuleLimits(
            RuleSettings settings,
            Tally tally,
            Decider decider,
            @Nullable Bulkhead<Resolver> resolver,
            @Nullable Bulkhead<CostFunction> costFunction,
            Consumer<List<Limit>> checkPlan) {
        String name = settings.name();
        Duration banned = settings.ban();
        this.settings = settings;
        this.policy = new Policy(name, tally, settings.dryRun(), settings);
        this.decider = decider;
        boolean lasting = resolver != null
                || banned != null
                || Stream.concat(settings.limits().stream(), settings.guards().stream())
                        .anyMatch(limit -> limit.window().compareTo(Meter.LONG_WINDOW) >= 0);
        Store store = lasting ? decider.store : decider.store.forShortLimits();
        this.hash = store.keys();
        this.keys = new KeyReader(settings);
        this.customers = resolver == null ? null : new Customers(name, resolver, hash);
        this.costFunction = costFunction;
        this.checkPlan = checkPlan;
        this.usesApiKey = resolver != null || keys.has(KeyPart.Kind.API_KEY);
        // Resolvers and cost functions are handed the principal, so they count as reading it.
        this.needsPrincipal = resolver != null
                || costFunction != null
                || keys.has(KeyPart.Kind.PRINCIPAL)
                || keys.has(KeyPart.Kind.CLAIM);
        this.fixedPrice = !(settings.cost() instanceof Cost.Fixed fixed)
                ? new Price(1, Price.Kind.WEIGHTED)
                : fixed.units() == 1 ? Price.ONE : new Price(fixed.units(), Price.Kind.WEIGHTED);
        this.allowances = allowancesFor(settings.limits());
        this.guards = policy.allowances(
                "api guard", "guard", resolver == null ? settings.guards() : List.of(), Allowance.Role.SHARED);
        this.ban =
                policy.unlisted("ban " + name, "ban", banned == null ? null : new Limit(1, banned), Allowance.Role.BAN);
        boolean simple = allowances.length == 1
                && allowances[0].limit.kind() == Limit.Kind.SMOOTH
                && fixedPrice.equals(Price.ONE)
                && ban == null
                && resolver == null
                && !settings.countsFailures();
        this.oneBucket =
                simple && store instanceof LocalStore local ? new OneBucket(decider, local, allowances[0]) : null;
    }

    public RuleSettings settings() {
        return settings;
    }

    @Override
    public boolean needsPrincipal() {
        return needsPrincipal;
    }

    @Override
    public Policy policy() {
        return policy;
    }

    @Override
    public void claim(Caller caller, Bill bill) {
        if (guards.length > 0) {
            claimGuards(caller.ip(), bill);
        }
        Price price = price(caller, bill);
        List<String> apiKeys = usesApiKey ? caller.apiKeys() : List.of();
        for (int i = 0; i < Math.max(apiKeys.size(), 1) && !bill.isRefused(); i++) {
            Caller keyed = apiKeys.isEmpty() ? caller : caller.withApiKey(apiKeys.get(i));
            if (!apiKeys.isEmpty() && apiKeys.get(i).length() > Key.MAX_LENGTH) {
                refuseTooLong(bill);
            } else if (customers == null) {
                claim(keys.read(keyed), allowances, price, policy.countsFailures(), bill);
            } else {
                Customers.Customer customer = customers.of(keyed, bill);
                claim(customer.who(), allowancesOf(customer.plan()), price, policy.countsFailures(), bill);
            }
        }
    }

    /** Charges a key that code gave, at the rule's fixed cost. */
    public Decision check(String key, Settings all) {
        if (oneBucket != null && all.enabled() && all.allow().isEmpty()) {
            Key who = keys.parse(key, all.addresses());
            if (!who.isTooLong()) {
                return oneBucket.check(who);
            }
        }
        return decider.decide(bill(key, OptionalLong.empty(), all));
    }

    /** What a key that code gave owes, at that cost or else the rule's fixed one. */
    public Bill bill(String key, OptionalLong cost, Settings all) {
        Bill bill = decider.open(List.of());
        Key who = keys.parse(key, all.addresses());
        if (!isExempt(key, who, all)) {
            claim(who, cost.isEmpty() ? fixedPrice : new Price(cost.getAsLong(), Price.Kind.WEIGHTED), bill);
        }
        return bill;
    }

    /**
     * A bill for each client that may be known by that key, for looking at it or resetting it. The likeliest is first.
     *
     * @param evenIfExempt whether also for a client that would not be charged
     */
    public List<Bill> billsOf(String key, Settings all, boolean evenIfExempt) {
        Stream<Key> byApiKey = customers == null || key.length() > Key.MAX_LENGTH
                ? Stream.of()
                : customers.withApiKey(key.strip()).stream();
        List<Bill> bills = new ArrayList<>();
        for (Key who : Stream.concat(byApiKey, keys.readings(key, all.addresses()).stream())
                .distinct()
                .toList()) {
            Bill bill = decider.open(List.of());
            if (evenIfExempt || !isExempt(key, who, all)) {
                if (who instanceof Key.Ip ip) {
                    claimGuards(ip, bill);
                }
                claim(who, fixedPrice, bill);
            }
            bills.add(bill);
        }
        return bills;
    }

    private static boolean isExempt(String key, Key who, Settings all) {
        return !all.enabled()
                || (who instanceof Key.Ip
                        && !all.allow().isEmpty()
                        && all.allow().contains(requireNonNull(Address.parse(key.strip()))));
    }

    private void claim(Key who, Price price, Bill bill) {
        claim(
                who,
                customers == null
                        ? allowances
                        : allowancesOf(customers.of(who, bill).plan()),
                price,
                false,
                bill);
    }

    private void claim(Key who, Allowance[] limits, Price price, boolean attempt, Bill bill) {
        if (who.isTooLong()) {
            refuseTooLong(bill);
            return;
        }
        long key = who.hashWith(hash);
        for (Allowance allowance : limits) {
            if (price.units() > allowance.limit.quota() && !allowance.isConcurrent()) {
                bill.refuse(Outcome.TOO_COSTLY, policy, who);
                return;
            }
            bill.add(allowance, who, key, key, price, attempt);
        }
        if (ban != null) {
            bill.add(Claim.notBanned(ban, ban.meter(decider.calendar), who, key));
        }
    }

    private void refuseTooLong(Bill bill) {
        bill.refuse(Outcome.TOO_LONG, policy, new Key.Word(""));
    }

    private void claimGuards(Key.Ip ip, Bill bill) {
        long key = ip.hashWith(hash);
        for (Allowance guard : guards) {
            bill.add(guard, ip, key, key, Price.ONE, false);
        }
    }

    private Allowance[] allowancesOf(List<Limit> plan) {
        if (plan.isEmpty()) {
            return allowances;
        }
        Allowance[] known = plans.get(plan);
        if (known == null) {
            if (plans.size() > MAX_PLANS) {
                plans.clear();
            }
            checkPlan.accept(plan);
            // A plan replaces the rule's rates. The rule's limit on concurrent requests stays unless the plan has one.
            boolean concurrent = plan.stream().anyMatch(limit -> limit.kind() == Limit.Kind.CONCURRENT);
            Stream<Limit> kept =
                    settings.limits().stream().filter(limit -> !concurrent && limit.kind() == Limit.Kind.CONCURRENT);
            known = allowancesFor(Stream.concat(plan.stream(), kept).toList());
            plans.put(plan, known);
        }
        return known;
    }

    private Allowance[] allowancesFor(List<Limit> limits) {
        Allowance.Role role = settings.headers() && !settings.dryRun() ? Allowance.Role.LISTED : Allowance.Role.PRIVATE;
        Allowance[] made = policy.allowances("rule " + settings.name(), settings.name(), limits, role);
        if (customers != null && !hash.isPortable()) {
            Arrays.setAll(made, i -> made[i].amongSimilar());
        }
        return made;
    }

    private Price price(Caller caller, Bill bill) {
        if (settings.cost() instanceof Cost.ContentBytes bytes) {
            OptionalLong length = caller.bodyLength();
            return new Price(
                    length.orElse(bytes.ifUnknown()), length.isPresent() ? Price.Kind.WEIGHTED : Price.Kind.MEASURED);
        } else if (costFunction == null) {
            return fixedPrice;
        }
        Long cost = costFunction.call(function -> costOrNone(function, caller));
        if (cost == null || cost < 0) {
            bill.refuse(
                    cost == null ? Outcome.UNAVAILABLE : Outcome.INVALID_COST,
                    policy,
                    new Key.Word(String.valueOf(caller.client())));
            return fixedPrice;
        }
        return new Price(cost, Price.Kind.WEIGHTED);
    }

    /** These are what reading a client's wrong input throws. Anything else is the function's own failure. */
    private static long costOrNone(CostFunction function, Caller caller) {
        try {
            return function.cost(caller);
        } catch (IllegalArgumentException | ArithmeticException | NoSuchElementException | DateTimeException e) {
            return NO_COST;
        }
    }
}
