package dev.weir.internal.decide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.Preset;
import dev.weir.kit.Parallel;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FormDirectoryTest {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    private final AtomicLong nanos = new AtomicLong();
    private final AtomicBoolean broken = new AtomicBoolean();
    private final AtomicInteger inside = new AtomicInteger();
    private volatile CompletableFuture<Boolean> answers = CompletableFuture.completedFuture(true);
    private final FormDirectory directory = new FormDirectory(
            lookup -> {
                inside.incrementAndGet();
                answers.join();
                inside.decrementAndGet();
                if (broken.get()) {
                    throw new IllegalStateException("The database is down");
                }
                return Optional.of(new Form("17", Preset.STRICT));
            },
            nanos::get);

    @AfterEach
    void letGo() {
        answers.complete(true);
    }

    @Test
    void oneRequestRefreshesAnAnswerWhileTheOthersUseIt() {
        lookUp("contact", "");
        nanos.set(SECOND - 1);
        assertThat(atHand("contact", "")).isNotNull();
        nanos.set(SECOND);
        assertThat(atHand("contact", "")).isNull();

        answers = new CompletableFuture<>();
        Parallel.start(1, i -> lookUp("contact", ""));
        await().until(() -> inside.get() == 1);

        assertThat(atHand("contact", "")).isNotNull();
        nanos.set(6 * SECOND);
        assertThat(Parallel.run(50, i -> lookUp("contact", "").settings())).containsOnly(Preset.STRICT);
        assertThat(inside).hasValue(1);
    }

    @Test
    void onAColdCacheAStallHoldsOneThreadForAFormAndSixteenInAll() {
        answers = new CompletableFuture<>();
        List<CompletableFuture<Form>> one = Parallel.start(50, i -> lookUp("contact", ""));
        await().until(() -> one.stream().filter(CompletableFuture::isDone).count() == 49);
        assertThat(inside).hasValue(1);

        List<CompletableFuture<Form>> many = Parallel.start(100, i -> lookUp("form-" + i, ""));
        await().until(() -> many.stream().filter(CompletableFuture::isDone).count() == 85);
        assertThat(inside).hasValue(16);
    }

    @Test
    void aSprayOfHostsPushesOutNoFormInUseAndLeavesRoomForNewOnes() {
        lookUp("contact", "shop");
        nanos.set(SECOND);
        lookUp("contact", "shop");
        IntStream.range(0, 120_000).forEach(i -> lookUp("contact", "host-" + i));
        lookUp("poll", "shop");

        assertThat(atHand("contact", "shop")).isNotNull();
        assertThat(atHand("poll", "shop")).isNotNull();
        assertThat(IntStream.range(0, 120_000)
                        .filter(i -> atHand("contact", "host-" + i) != null)
                        .count())
                .isLessThan(50_000);
    }

    @Test
    void whileTheProviderFailsANewHostGetsTheKnownForm() {
        lookUp("contact", "shop");
        broken.set(true);

        assertThat(lookUp("contact", "invented").id()).isEqualTo("17");
    }

    @Test
    void anUnusedAnswerIsDroppedAfterAnHour() {
        lookUp("contact", "");
        nanos.set(Duration.ofMinutes(61).toNanos());
        directory.sweep();
        broken.set(true);

        assertThat(lookUp("contact", "").settings()).isEqualTo(Preset.STANDARD);
    }

    private Form lookUp(String id, String host) {
        return directory.lookUp(new FormLookup(id, host, Map.of()), typed -> new Form(typed, Preset.STANDARD));
    }

    private Form atHand(String id, String host) {
        return directory.atHand(new FormLookup(id, host, Map.of()));
    }
}
