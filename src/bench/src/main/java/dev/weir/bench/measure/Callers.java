package dev.weir.bench.measure;

import dev.weir.bench.measure.Sample.Latency;
import dev.weir.kit.Parallel;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Threads that each make one blocking call after another, as a server's do, spread evenly over the nodes. */
public final class Callers {
    private static final int FILLING_CALLERS = 96;

    /** Enough that an arrival finds one free, unless a side is far behind. */
    private static final int WAITING_CALLERS = 192;

    /** Lets the callers of an open loop go to sleep before the first arrival. */
    private static final long LEAD_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final SplittableRandom seeds = new SplittableRandom(1);

    /** One caller's turn. */
    private static final class Tally {
        final Histogram nanos = new Histogram(2);
        long admitted;

        /** Makes a call that was due at that time, and returns when it ended. */
        long call(Gate gate, int client, long dueNanos) {
            admitted += gate.admits(client) ? 1 : 0;
            long now = System.nanoTime();
            nanos.recordValue(now - dueNanos);
            return now;
        }
    }

    /** Lets all callers go together, and tells each when that was. */
    private static final class Start extends Phaser {
        private long nanos;

        Start(int callers) {
            super(callers);
        }

        @Override
        protected boolean onAdvance(int phase, int parties) {
            nanos = System.nanoTime();
            return true;
        }

        long await() {
            arriveAndAwaitAdvance();
            return nanos;
        }
    }

    /** A closed loop. Calls that are under way when time is up are waited for and counted, and so is their time. */
    public Sample time(List<Gate> nodes, Crowd crowd, int callers, int millis) {
        List<SplittableRandom> randoms =
                Stream.generate(seeds::split).limit(callers).toList();
        Start start = new Start(callers);
        return turn(start, caller -> {
            Tally tally = new Tally();
            Gate gate = nodes.get(caller % nodes.size());
            SplittableRandom random = randoms.get(caller);
            long end = start.await() + TimeUnit.MILLISECONDS.toNanos(millis);
            long now = System.nanoTime();
            do {
                now = tally.call(gate, crowd.next().applyAsInt(random), now);
            } while (now - end < 0);
            return tally;
        });
    }

    /**
     * An open loop: requests arrive at random times, whether or not earlier ones have been answered. Each is timed from
     * when it was due, so a side that falls behind pays for its queue. Every turn at one rate has the same arrivals.
     */
    public Sample arrivals(List<Gate> nodes, Crowd crowd, int perSecond, int millis) {
        SplittableRandom gaps = new SplittableRandom(perSecond);
        long[] dueNanos = DoubleStream.iterate(
                        0, due -> due < millis * 1e6, due -> due + gaps.nextExponential() * 1e9 / perSecond)
                .mapToLong(Math::round)
                .toArray();
        int[] clients = IntStream.generate(() -> crowd.next().applyAsInt(seeds))
                .limit(dueNanos.length)
                .toArray();
        AtomicInteger next = new AtomicInteger();
        Start start = new Start(WAITING_CALLERS);
        Phaser end = new Phaser(WAITING_CALLERS);
        return turn(start, caller -> {
            Tally tally = new Tally();
            long first = start.await() + LEAD_NANOS;
            for (int i = next.getAndIncrement(); i < dueNanos.length; i = next.getAndIncrement()) {
                long due = first + dueNanos[i];
                while (System.nanoTime() - due < 0) {
                    LockSupport.parkNanos(due - System.nanoTime());
                }
                tally.call(nodes.get(i % nodes.size()), clients[i], due);
            }
            // A thread that ends takes processor time from the calls that are still to come.
            end.arriveAndAwaitAdvance();
            return tally;
        });
    }

    /** Sends one request from each of {@code count} clients, and returns the share that passed. */
    public double fill(List<Gate> nodes, int firstClient, int count) {
        List<Boolean> admitted = Parallel.run(
                FILLING_CALLERS, count, i -> nodes.get(i % nodes.size()).admits(firstClient + i));
        return (double) admitted.stream().filter(Boolean::booleanValue).count() / count;
    }

    private static Sample turn(Start start, IntFunction<Tally> caller) {
        List<Tally> tallies = Parallel.run(start.getRegisteredParties(), caller);
        double seconds = (System.nanoTime() - start.nanos) / 1e9;
        Histogram all = new Histogram(2);
        tallies.forEach(tally -> all.add(tally.nanos));
        double calls = (double) all.getTotalCount();
        long admitted = tallies.stream().mapToLong(tally -> tally.admitted).sum();
        return new Sample(calls / seconds, admitted / calls, Latency.of(all), null);
    }
}
