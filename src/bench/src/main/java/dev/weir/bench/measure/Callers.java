package dev.weir.bench.measure;

import dev.weir.bench.measure.Sample.Latency;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Threads that each make one blocking call after another, as a server's do, spread evenly over the nodes. */
public final class Callers {
    private static final int FILLING_CALLERS = 96;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final SplittableRandom seeds = new SplittableRandom(1);

    private record Tally(Histogram nanos, long admitted) {}

    /** One turn. Calls that are under way when time is up are waited for and counted, and so is their time. */
    public Sample time(List<Gate> nodes, Crowd crowd, int callers, int millis) {
        AtomicLong start = new AtomicLong();
        Phaser ready = new Phaser(callers) {
            @Override
            protected boolean onAdvance(int phase, int parties) {
                start.set(System.nanoTime());
                return true;
            }
        };
        List<SplittableRandom> randoms =
                Stream.generate(seeds::split).limit(callers).toList();
        List<Tally> tallies = onEach(callers, caller -> {
            Histogram nanos = new Histogram(2);
            ready.arriveAndAwaitAdvance();
            long end = start.get() + TimeUnit.MILLISECONDS.toNanos(millis);
            return call(nodes.get(caller % nodes.size()), crowd, randoms.get(caller), end, nanos);
        });
        double seconds = (System.nanoTime() - start.get()) / 1e9;
        Histogram all = new Histogram(2);
        tallies.forEach(tally -> all.add(tally.nanos()));
        double calls = (double) all.getTotalCount();
        return new Sample(
                calls / seconds, tallies.stream().mapToLong(Tally::admitted).sum() / calls, Latency.of(all), null);
    }

    private static Tally call(Gate gate, Crowd crowd, SplittableRandom random, long endNanos, Histogram nanos) {
        long admitted = 0;
        long now = System.nanoTime();
        do {
            long before = now;
            admitted += gate.admits(crowd.next().applyAsInt(random)) ? 1 : 0;
            now = System.nanoTime();
            nanos.recordValue(now - before);
        } while (now - endNanos < 0);
        return new Tally(nanos, admitted);
    }

    /** Sends one request from each of {@code count} clients, and returns the share that passed. */
    public double fill(List<Gate> nodes, int firstClient, int count) {
        AtomicInteger next = new AtomicInteger();
        List<Integer> admitted = onEach(FILLING_CALLERS, caller -> {
            int passed = 0;
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                passed += nodes.get(caller % nodes.size()).admits(firstClient + i) ? 1 : 0;
            }
            return passed;
        });
        return admitted.stream().mapToDouble(Integer::doubleValue).sum() / count;
    }

    private <T> List<T> onEach(int callers, IntFunction<T> task) {
        List<CompletableFuture<T>> running = IntStream.range(0, callers)
                .mapToObj(caller -> CompletableFuture.supplyAsync(() -> task.apply(caller), threads))
                .toList();
        return running.stream().map(CompletableFuture::join).toList();
    }
}
