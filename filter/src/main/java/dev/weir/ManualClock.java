package dev.weir;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicReference;

/** A clock for tests, which moves only when it is told to. Thread-safe. */
public final class ManualClock implements InstantSource {
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.now());

    /** Starts at the present time. */
    public ManualClock() {}

    @Override
    public Instant instant() {
        return requireNonNull(now.get());
    }

    /** Moves the clock by that much, which may be negative. */
    public void advance(Duration duration) {
        now.updateAndGet(instant -> instant.plus(duration));
    }

    /** Moves the clock to that time. The limiter counts only the time by which a clock moves forward. */
    public void set(Instant instant) {
        now.set(instant);
    }
}
