package dev.weir.internal.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Preset;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FormDirectoryTest {
    private final AtomicLong nanos = new AtomicLong();
    private final AtomicBoolean broken = new AtomicBoolean();
    private final FormDirectory directory = new FormDirectory(
            lookup -> {
                if (broken.get()) {
                    throw new IllegalStateException("The database is down");
                }
                return Optional.of(new Form("contact", Preset.STRICT));
            },
            nanos::get);

    @Test
    void oneRequestRefreshesAnAnswerWhileTheOthersUseItForUpToTwoSeconds() {
        lookUp("contact");

        nanos.set(999_999_999);
        assertThat(atHand("contact")).isNotNull();
        nanos.set(1_000_000_000);
        assertThat(atHand("contact")).isNull();
        assertThat(atHand("contact")).isNotNull();
        nanos.set(2_000_000_000);
        assertThat(atHand("contact")).isNull();
    }

    @Test
    void aSprayOfAliasesIsNotKeptAndPushesNothingOut() {
        lookUp("contact");

        IntStream.range(0, 60_000).forEach(i -> lookUp("alias-" + i));

        assertThat(atHand("alias-59999")).isNull();
        broken.set(true);
        assertThat(lookUp("contact").settings()).isEqualTo(Preset.STRICT);
    }

    @Test
    void anUnusedAnswerIsDroppedAfterAnHour() {
        lookUp("contact");
        nanos.set(Duration.ofMinutes(61).toNanos());

        directory.sweep();

        broken.set(true);
        assertThat(lookUp("contact").settings()).isEqualTo(Preset.STANDARD);
    }

    private Form lookUp(String id) {
        return directory.lookUp(new FormLookup(id, "", Map.of()), typed -> new Form(typed, Preset.STANDARD));
    }

    private Form atHand(String id) {
        return directory.atHand(new FormLookup(id, "", Map.of()));
    }
}
