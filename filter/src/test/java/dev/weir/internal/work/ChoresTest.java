package dev.weir.internal.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.http.Log;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChoresTest {
    @Test
    void aPeriodicTaskOutlivesItsOwnErrors() {
        AtomicInteger runs = new AtomicInteger();
        try (Log log = new Log();
                Chores chores = new Chores("test-chores")) {
            chores.every(1_000_000, () -> {
                throw runs.incrementAndGet() % 2 == 0 ? new OutOfMemoryError() : new StackOverflowError();
            });

            await().until(() -> runs.get() > 5);
            assertThat(log.containing("background task")).hasSize(1);
        }
    }

    @Test
    void tasksRunWhenTheyAreDueAndOtherwiseInTheirOrder() {
        List<Integer> ran = new CopyOnWriteArrayList<>();
        try (Chores chores = new Chores("test-chores")) {
            chores.after(TimeUnit.HOURS.toNanos(1), () -> ran.add(-1));
            IntStream.range(0, 100).forEach(i -> chores.after(0, () -> ran.add(i)));

            await().until(() -> ran.size() == 100);
        }
        assertThat(ran).isEqualTo(IntStream.range(0, 100).boxed().toList());
    }
}
