package dev.weir.internal.decide;

import dev.weir.Custom;
import dev.weir.FormSettings;
import dev.weir.Limit;
import dev.weir.Outcome;
import dev.weir.internal.config.FormsSettings;
import dev.weir.internal.request.Address;
import dev.weir.internal.request.Caller;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.Meter;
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
        this.policy = new Policy(endpoint, tally, settings.dryRun(), false, null);
        this.decider = decider;
        this.hash = decider.store.keys();
        this.directory = directory;
        this.gate = endpoint.equals(SUBMIT)
                ? policy.unlisted("flood guard", settings.floodGuard(), Allowance.Role.GATE)
                : policy.unlisted("read guard", settings.readGuard(), Allowance.Role.GATE);
    }

    @Override
    public Policy policy() {
        return policy;
    }

    /** The same limits, for a form whose id is in another path parameter. */
    public Limiting readingIdFrom(String parameter) {
        return new Limiting() {
            @Override
            public void claim(Caller caller, Verdict verdict) {
                FormLimits.this.claim(caller, parameter, verdict);
            }

            @Override
            public Policy policy() {
                return policy;
            }
        };
    }

    @Override
    public void claim(Caller caller, Verdict verdict) {
        claim(caller, FormsSettings.ID, verdict);
    }

    /** For a submission that code describes. */
    public void claim(String formId, Address address, Verdict verdict) {
        claim(new FormLookup(formId, "", Map.of()), address, true, true, verdict);
    }

    /** The buckets for looking at a visitor, or without the whole form's for resetting one. Charges no gate. */
    public void inspect(String formId, Address address, boolean withWholeForm, Verdict verdict) {
        claim(new FormLookup(formId, "", Map.of()), address, false, withWholeForm, verdict);
    }

    private void claim(Caller caller, String parameter, Verdict verdict) {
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
        claim(
                new FormLookup(id, directory == null ? "" : caller.host(), others),
                caller.countedAddress(),
                true,
                true,
                verdict);
    }

    private void claim(FormLookup lookup, Address address, boolean guarded, boolean withWholeForm, Verdict verdict) {
        if (isTooLong(lookup)) {
            verdict.refuse(Outcome.TOO_LONG, policy, address, 0);
            return;
        }
        long addressKey = Identity.key(address, hash);
        if (gate != null) {
            verdict.add(Claim.unit(gate, addressKey, address), addressKey);
        }
        Form form = directory == null ? configured(lookup.formId()) : directory.atHand(lookup);
        if (form == null && directory != null && (!guarded || decider.passGate(verdict))) {
            form = directory.lookUp(lookup, this::configured);
        }
        if (form == null) {
            return;
        }
        Plan plan = plan(form.settings());
        Identity visitor = Identity.of(address, form.id());
        long visitorKey = hash.add(addressKey, form.id());
        for (Allowance allowance : plan.visitor) {
            verdict.add(Claim.unit(allowance, visitorKey, visitor), addressKey);
        }
        if (plan.across != null) {
            verdict.add(Claim.unit(plan.across, addressKey, visitor), addressKey);
        }
        if (plan.whole != null && withWholeForm) {
            long formKey = hash.add(KeyHash.EMPTY, form.id());
            verdict.add(Claim.unit(plan.whole, formKey, visitor), formKey);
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
        return new Plan(
                policy.allowances(policy.name(), policy.name(), limits, settings.headers() && !settings.dryRun()),
                null,
                null);
    }

    private Plan submissionPlan(FormSettings form) {
        boolean listed = settings.disclosePolicy() && settings.headers() && !settings.dryRun();
        Limit whole = form instanceof Custom custom && custom.capPerMinute().isPresent()
                ? new Limit(custom.capPerMinute().getAsLong(), Duration.ofMinutes(1))
                : settings.wholeForm();
        return new Plan(
                policy.allowances("visitor", "form", form.limits(), listed),
                across(form, listed),
                policy.unlisted("whole form", whole, Allowance.Role.SHARED));
    }

    /** One bucket for the address; a faster custom rate makes each submission cost it less. */
    private @Nullable Allowance across(FormSettings form, boolean listed) {
        Limit limit = settings.acrossForms();
        if (limit == null) {
            return null;
        }
        Meter meter = policy.meter("across forms", limit);
        if (form instanceof Custom custom) {
            long rate = -Math.floorDiv(
                    -custom.limit() * limit.window().toSeconds(),
                    custom.window().toSeconds());
            meter = meter.withQuota(Math.max(limit.quota(), rate));
        }
        return new Allowance(policy, meter, "across-forms", listed ? Allowance.Role.LISTED : Allowance.Role.PRIVATE);
    }
}
