package dev.weir.internal.decide;

import dev.weir.Custom;
import dev.weir.FormSettings;
import dev.weir.Limit;
import dev.weir.Outcome;
import dev.weir.internal.config.FormsSettings;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.text.FormIds;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The limits of one form endpoint: submissions, schema reads or frame reads. */
public final class FormLimits implements Limiting {
    public static final String SUBMIT = "forms";
    public static final String SCHEMA = "schema";
    public static final String FRAME = "frame";

    private static final int MAX_ID_LENGTH = 256;
    private static final int MAX_PLANS = 4096;

    /** Why code asks for a submission's buckets. Only a charge passes the gate, and a reset spares the whole form's. */
    public enum Purpose {
        CHARGE,
        PEEK,
        RESET
    }

    /** What one setting comes to: the limits for address and form, for the address, and for the form. */
    private record Plan(
            List<Allowance> visitor,
            @Nullable Allowance across,
            @Nullable Allowance whole) {}

    private final FormsSettings settings;
    private final Policy policy;
    private final Decider decider;
    private final KeyHash hash;
    private final @Nullable FormDirectory directory;
    private final @Nullable Allowance gate;
    private final Map<FormSettings, Plan> plans = new ConcurrentHashMap<>();

    /** The endpoint is one of the constants. */
    public FormLimits(
            String endpoint, FormsSettings settings, Tally tally, Decider decider, @Nullable FormDirectory directory) {
        this.settings = settings;
        this.policy = new Policy(endpoint, tally, settings.dryRun(), null);
        this.decider = decider;
        this.hash = decider.store.keys();
        this.directory = directory;
        this.gate = endpoint.equals(SUBMIT)
                ? policy.unlisted("flood guard", "flood-guard", settings.floodGuard(), Allowance.Role.GATE)
                : policy.unlisted("read guard", "read-guard", settings.readGuard(), Allowance.Role.GATE);
    }

    @Override
    public Policy policy() {
        return policy;
    }

    @Override
    public boolean needsPrincipal() {
        return false;
    }

    /** The same limits, for a form whose id is in another path parameter. */
    public Limiting readingIdFrom(String parameter) {
        return new IdIn(this, parameter);
    }

    private record IdIn(FormLimits limits, String parameter) implements Limiting {
        @Override
        public void claim(Caller caller, Bill bill) {
            limits.claim(caller, parameter, bill);
        }

        @Override
        public Policy policy() {
            return limits.policy;
        }

        @Override
        public boolean needsPrincipal() {
            return false;
        }
    }

    @Override
    public void claim(Caller caller, Bill bill) {
        claim(caller, FormsSettings.ID, bill);
    }

    private void claim(Caller caller, String parameter, Bill bill) {
        Map<String, String> parameters = caller.pathParameters();
        String id = parameters.get(parameter);
        if (id == null) {
            throw new IllegalStateException("The request has no path parameter " + parameter + " to name its form.");
        }
        Map<String, String> others = Map.of();
        if (parameters.size() > 1) {
            others = new HashMap<>(parameters);
            others.remove(parameter);
        }
        claim(new FormLookup(id, directory == null ? "" : caller.host(), others), caller.ip(), Purpose.CHARGE, bill);
    }

    public void claim(FormLookup lookup, Key.Ip ip, Purpose purpose, Bill bill) {
        if (isTooLong(lookup)) {
            bill.refuse(Outcome.TOO_LONG, policy, ip);
            return;
        }
        long ipKey = ip.hashWith(hash);
        if (gate != null) {
            bill.add(gate, ip, ipKey, ipKey, Price.ONE, false);
        }
        Form form = directory == null ? configured(lookup.formId()) : directory.atHand(lookup);
        // A known form is looked up once a second at most, so it needs no round trip of the gate's own to protect it.
        if (form == null
                && directory != null
                && (purpose != Purpose.CHARGE || decider.passGate(bill, directory.knows(lookup)))) {
            form = directory.lookUp(lookup, this::configured);
        }
        if (form == null) {
            return;
        }
        Plan plan = plan(form.settings());
        Key id = new Key.Word(form.id());
        Key visitor = new Key.Joined(List.of(ip, id));
        long visitorKey = id.addTo(ipKey, hash);
        for (Allowance allowance : plan.visitor) {
            bill.add(allowance, visitor, visitorKey, ipKey, Price.ONE, false);
        }
        if (plan.across != null) {
            bill.add(plan.across, visitor, ipKey, ipKey, Price.ONE, false);
        }
        if (plan.whole != null && purpose != Purpose.RESET) {
            long formKey = id.hashWith(hash);
            bill.add(plan.whole, visitor, formKey, formKey, Price.ONE, false);
        }
    }

    private static boolean isTooLong(FormLookup lookup) {
        return lookup.formId().length() > MAX_ID_LENGTH
                || (!lookup.pathParameters().isEmpty()
                        && lookup.pathParameters().values().stream().anyMatch(value -> value.length() > MAX_ID_LENGTH));
    }

    private Form configured(String typedId) {
        String id = FormIds.canonical(typedId);
        return new Form(id, settings.byId().getOrDefault(id, settings.byDefault()));
    }

    private Plan plan(FormSettings form) {
        Plan plan = plans.get(form);
        if (plan == null) {
            if (plans.size() > MAX_PLANS) {
                plans.clear();
            }
            plan = policy.name().equals(SUBMIT) ? submissionPlan(form) : readPlan();
            plans.put(form, plan);
        }
        return plan;
    }

    private Plan readPlan() {
        Limit limit = policy.name().equals(SCHEMA) ? settings.schema() : settings.frame();
        List<Limit> limits = limit == null ? List.of() : List.of(limit);
        return new Plan(List.of(policy.allowances(policy.name(), policy.name(), limits, role(true))), null, null);
    }

    private Plan submissionPlan(FormSettings form) {
        Allowance.Role role = role(settings.disclosePolicy());
        Limit whole = form instanceof Custom custom && custom.capPerMinute().isPresent()
                ? new Limit(custom.capPerMinute().getAsLong(), Duration.ofMinutes(1))
                : settings.wholeForm();
        return new Plan(
                List.of(policy.allowances("visitor", "form", form.limits(), role)),
                across(form, role),
                policy.unlisted("whole form", "whole-form", whole, Allowance.Role.SHARED));
    }

    /** One bucket for the address; a faster custom rate makes each submission cost it less. */
    private @Nullable Allowance across(FormSettings form, Allowance.Role role) {
        Limit limit = settings.acrossForms();
        if (limit == null) {
            return null;
        }
        Allowance across = Allowance.of(policy, "across forms", limit, "across-forms", false, role);
        if (form instanceof Custom custom) {
            long rate = -Math.floorDiv(
                    -custom.limit() * limit.window().toSeconds(),
                    custom.window().toSeconds());
            return across.withQuota(Math.max(limit.quota(), rate));
        }
        return across;
    }

    private Allowance.Role role(boolean disclosed) {
        return disclosed && settings.headers() && !settings.dryRun() ? Allowance.Role.LISTED : Allowance.Role.PRIVATE;
    }
}
