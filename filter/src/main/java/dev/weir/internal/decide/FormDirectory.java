package dev.weir.internal.decide;

import dev.weir.internal.work.Bulkhead;
import dev.weir.internal.work.Waits;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import dev.weir.spi.FormProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The provider's answers, kept briefly. A form has one look-up at a time, and nobody else waits long for it. */
public final class FormDirectory {
    /** From this age one request asks again while the others go on with the kept answer. */
    private static final long REFRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long STALE_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** How long an unused answer stays, as the last known one should the provider fail. */
    private static final long KEEP_NANOS = TimeUnit.HOURS.toNanos(1);

    /** For how much of another request's look-up a request without a fresh answer waits. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private static final int MAX_ANSWERS = 50_000;
    private static final int MAX_HOST_LENGTH = 255;

    /** @param proven whether it has been asked for again after a while, which a spray of invented names is not */
    private record Answer(Form form, long askedAt, int edition, boolean proven) {}

    private record Flight(long startedAt, int edition, CompletableFuture<@Nullable Optional<Form>> result) {}

    private final Bulkhead<FormProvider> provider;
    private final LongSupplier nanoClock;
    private final Map<FormLookup, Answer> answers = new ConcurrentHashMap<>();

    /** Each id's first answer under any host, for a host that is new while the provider fails. */
    private final Map<FormLookup, Answer> underAnyHost = new ConcurrentHashMap<>();

    private final Map<FormLookup, Flight> flights = new ConcurrentHashMap<>();
    private final AtomicInteger edition = new AtomicInteger();
    private final AtomicInteger turnedAway = new AtomicInteger();

    public FormDirectory(FormProvider provider, LongSupplier nanoClock) {
        this.provider = new Bulkhead<>(
                provider, "The form provider", "so forms keep their last known settings, or else get the default ones");
        this.nanoClock = nanoClock;
    }

    public void changed() {
        edition.incrementAndGet();
    }

    public void sweep() {
        long now = nanoClock.getAsLong();
        for (Map<FormLookup, Answer> kept : List.of(answers, underAnyHost)) {
            kept.values().removeIf(answer -> Math.abs(now - answer.askedAt) > KEEP_NANOS);
        }
    }

    /** The form, if it is known without a look-up. */
    @Nullable
    Form atHand(FormLookup lookup) {
        Answer answer = answers.get(lookup);
        if (answer == null || answer.edition != edition.get()) {
            return null;
        }
        long age = nanoClock.getAsLong() - answer.askedAt;
        boolean fresh = age >= 0 && (age < REFRESH_NANOS || (age < STALE_NANOS && flights.containsKey(lookup)));
        return fresh ? answer.form : null;
    }

    /** Whether the form existed when it was last looked up. */
    boolean knows(FormLookup lookup) {
        return answers.containsKey(lookup);
    }

    /** Null for an unknown form. */
    @Nullable
    Form lookUp(FormLookup lookup, Function<String, Form> byDefault) {
        Optional<Form> found = find(lookup);
        if (found != null) {
            return found.orElse(null);
        }
        Answer last = answers.getOrDefault(lookup, underAnyHost.get(withoutHost(lookup)));
        return last == null ? byDefault.apply(lookup.formId()) : last.form;
    }

    /** Null if the provider failed, or is slow. */
    @SuppressWarnings("NullableOptional") // Empty is the provider's answer, and null the lack of one.
    private @Nullable Optional<Form> find(FormLookup lookup) {
        Flight own = new Flight(System.nanoTime(), edition.get(), new CompletableFuture<>());
        for (Flight other = flights.putIfAbsent(lookup, own); other != null; other = flights.putIfAbsent(lookup, own)) {
            if (!Waits.upTo(other.startedAt + PATIENCE_NANOS - System.nanoTime(), other.result)) {
                return null;
            } else if (other.edition - own.edition >= 0) {
                return other.result.join();
            }
        }
        long askedAt = nanoClock.getAsLong();
        Optional<Form> found = null;
        try {
            found = provider.call(forms -> forms.find(lookup));
            Answer last = answers.get(lookup);
            Form form = found != null ? found.orElse(null) : last != null ? last.form : null;
            if (form == null) {
                answers.remove(lookup);
            } else if (lookup.host().length() <= MAX_HOST_LENGTH) {
                Answer answer = new Answer(form, askedAt, own.edition, last != null);
                keep(answers, lookup, answer);
                Answer first = underAnyHost.get(withoutHost(lookup));
                if (first == null || first.form.id().equals(form.id())) {
                    keep(underAnyHost, withoutHost(lookup), new Answer(form, askedAt, own.edition, first != null));
                }
            }
            return found;
        } finally {
            flights.remove(lookup);
            own.result.complete(found);
        }
    }

    /** A full map drops the answers that were asked for only once, but not at every insert. */
    private void keep(Map<FormLookup, Answer> kept, FormLookup lookup, Answer answer) {
        if (kept.size() >= MAX_ANSWERS && !kept.containsKey(lookup) && turnedAway.getAndIncrement() % 1024 == 0) {
            kept.values().removeIf(other -> !other.proven);
            if (kept.size() < MAX_ANSWERS - 1024) {
                turnedAway.set(0);
            }
        }
        if (kept.size() < MAX_ANSWERS || kept.containsKey(lookup)) {
            kept.put(lookup, answer);
        }
    }

    private static FormLookup withoutHost(FormLookup lookup) {
        return new FormLookup(lookup.formId(), "", lookup.pathParameters());
    }
}
