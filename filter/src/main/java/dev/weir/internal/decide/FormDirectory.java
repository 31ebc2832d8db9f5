package dev.weir.internal.decide;

import dev.weir.internal.text.Text;
import dev.weir.internal.text.ThrottledLog;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import dev.weir.spi.FormProvider;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The provider's answers, kept briefly so that most submissions need no look-up and one step fewer. */
public final class FormDirectory {
    /** From this age one request asks again while the others go on with the kept answer. */
    private static final long REFRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long STALE_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** How long an unused answer stays, as the last known one should the provider fail. */
    private static final long KEEP_NANOS = TimeUnit.HOURS.toNanos(1);

    /** When it is full, further forms are looked up each time, so a spray of aliases pushes nothing out. */
    private static final int MAX_ANSWERS = 50_000;

    private static final int MAX_HOST_LENGTH = 255;

    private record Answer(Form form, long askedAt, int edition, AtomicBoolean refreshing) {}

    private final FormProvider provider;
    private final LongSupplier nanoClock;
    private final Map<FormLookup, Answer> answers = new ConcurrentHashMap<>();
    private final AtomicInteger edition = new AtomicInteger();
    private final ThrottledLog failures = new ThrottledLog();

    public FormDirectory(FormProvider provider, LongSupplier nanoClock) {
        this.provider = provider;
        this.nanoClock = nanoClock;
    }

    public void changed() {
        edition.incrementAndGet();
    }

    public void sweep() {
        long now = nanoClock.getAsLong();
        answers.values().removeIf(answer -> Math.abs(now - answer.askedAt) > KEEP_NANOS);
    }

    /** The form, if it is known without a look-up. */
    @Nullable
    Form atHand(FormLookup lookup) {
        Answer answer = answers.get(lookup);
        if (answer == null || answer.edition != edition.get()) {
            return null;
        }
        long age = nanoClock.getAsLong() - answer.askedAt;
        boolean fresh = age >= 0 && (age < REFRESH_NANOS || (age < STALE_NANOS && answer.refreshing.getAndSet(true)));
        return fresh ? answer.form : null;
    }

    /** Null for an unknown form. */
    @Nullable
    Form lookUp(FormLookup lookup, Function<String, Form> byDefault) {
        long askedAt = nanoClock.getAsLong();
        int askedIn = edition.get();
        Form form;
        try {
            form = provider.find(lookup).orElse(null);
        } catch (RuntimeException | LinkageError e) {
            Answer last = answers.get(lookup);
            failures.warn(
                    "The form provider failed for " + Text.quote(lookup.formId()) + ", which keeps its "
                            + (last == null ? "default" : "last known") + " settings.",
                    e);
            if (last == null) {
                return byDefault.apply(lookup.formId());
            }
            form = last.form;
        }
        if (form == null) {
            answers.remove(lookup);
        } else if (lookup.host().length() <= MAX_HOST_LENGTH
                && (answers.size() < MAX_ANSWERS || answers.containsKey(lookup))) {
            answers.put(lookup, new Answer(form, askedAt, askedIn, new AtomicBoolean()));
        }
        return form;
    }
}
