package dev.weir.bench.process;

import static dev.weir.bench.measure.Metric.MILLIS;
import static dev.weir.bench.measure.Metric.RATE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.weir.Limit;
import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.bench.measure.Callers;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.TurnSuite;
import dev.weir.bench.subject.Weir;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Monthly quotas in the process, written to an H2 file by the same JVM, whose work therefore counts. Each turn has a
 * limiter of its own and closes it, so that no writing goes on into the other side's turn.
 */
public final class DatabaseSuite extends TurnSuite {
    private static final Limit QUOTA = Limit.perMonth(1_000_000);

    /** Enough to leave the writer no core to itself on a small machine. */
    private static final int CALLERS = 2;

    public DatabaseSuite(Options options) {
        super("database", options);
    }

    @Override
    protected List<Heat<Turn>> heats() {
        Side<Turn> with = Side.admitting("Weir", millis -> withNewDatabase(url -> busy(url, millis)));
        Side<Turn> without = Side.admitting("no database", millis -> busy("none", millis));
        Side<Turn> loading = Side.admitting("Weir", millis -> withNewDatabase(this::load));
        return List.of(
                new Heat<>(
                        new Schedule(1, 3, 2_500),
                        List.of(row("h2", "In the process, 50,000 monthly quotas kept in H2, 2 threads", RATE, with)
                                .against(without))),
                new Heat<>(
                        Schedule.ofRounds(1),
                        List.of(row("load", "Start-up with a million quotas in H2", MILLIS, loading)
                                .target(10_000))));
    }

    private Sample busy(String database, int millis) {
        Crowd crowd = Crowd.uniform(options.mode().size(50_000));
        try (RateLimiter limiter = limiter(database)) {
            Gate gate = Weir.key(limiter, Weir.RULE);
            gate.fill(0, crowd.size());
            return new Callers().time(List.of(gate), crowd, CALLERS, millis);
        }
    }

    /** Its share is that of the clients whose usage is back when the start has returned. */
    private Sample load(String database) {
        int clients = options.mode().size(1_000_000);
        try (RateLimiter earlier = limiter(database)) {
            Weir.key(earlier, Weir.RULE).fill(0, clients);
        }
        long start = System.nanoTime();
        try (RateLimiter limiter = limiter(database)) {
            double millis = (System.nanoTime() - start) / 1e6;
            long remembered = IntStream.range(0, clients)
                    .filter(client -> limiter.peek(Weir.RULE, Crowd.key(client)).remaining() == QUOTA.quota() - 1)
                    .count();
            return new Sample(millis, (double) remembered / clients);
        }
    }

    private static RateLimiter limiter(String database) {
        return RateLimiter.builder()
                .set("ratelimit.store.database", database)
                .set("ratelimit.store.max-buckets", String.valueOf(Limits.MAX_BUCKETS))
                .rule(Rule.named(Weir.RULE).limit(QUOTA))
                .build();
    }

    private Sample withNewDatabase(Function<String, Sample> turn) {
        try {
            Path directory = Files.createTempDirectory(options.out(), "h2").toAbsolutePath();
            try {
                return turn.apply("jdbc:h2:" + directory.resolve("quotas"));
            } finally {
                MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
