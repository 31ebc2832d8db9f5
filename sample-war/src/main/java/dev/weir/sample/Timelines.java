package dev.weir.sample;

import dev.weir.FormSettings;
import dev.weir.ManualClock;
import dev.weir.RateLimiter;
import dev.weir.spi.Form;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plays one visitor's presses through a limiter of its own, whose clock is moved by hand. */
public final class Timelines implements AutoCloseable {
    private static final int PRESSES = 120;

    private final ManualClock clock = new ManualClock();
    private final RateLimiter limiter = RateLimiter.builder()
            .set("ratelimit.namespace", "front-page-timeline")
            .set("ratelimit.jmx", "false")
            .clock(clock)
            .formProvider(lookup -> Optional.of(new Form(lookup.formId(), FormSettings.parse(lookup.formId()))))
            .build();

    /** Returns the {@code Retry-After} of each press in seconds, which is 0 where it passed. */
    public synchronized List<Long> play(FormSettings settings, Duration between) {
        limiter.resetAll();
        List<Long> waits = new ArrayList<>();
        for (int press = 0; press < PRESSES; press++) {
            waits.add(limiter.checkForm(settings.toString(), "192.0.2.1")
                    .retryAfter()
                    .toSeconds());
            clock.advance(between);
        }
        return waits;
    }

    @Override
    public void close() {
        limiter.close();
    }
}
