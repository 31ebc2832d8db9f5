package dev.weir.bench.footprint;

import dev.weir.bench.measure.Sample;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.function.ToDoubleBiFunction;

/** The live heap that one side's clients take. Each turn adds more, so the rounds see a table at several fills. */
public final class HeapGrowth {
    private static final int COLLECTIONS = 3;

    private final int firstClient;
    private final int clientsPerTurn;
    private int clients;
    private long bytes;

    public HeapGrowth(int firstClient, int clientsPerTurn) {
        this.firstClient = firstClient;
        this.clientsPerTurn = clientsPerTurn;
    }

    /** {@code fill} takes the first new client and a count, and returns the share that was admitted. */
    public Sample add(ToDoubleBiFunction<Integer, Integer> fill) {
        long before = liveBytes();
        double admitted = fill.applyAsDouble(firstClient + clients, clientsPerTurn);
        bytes += liveBytes() - before;
        clients += clientsPerTurn;
        return new Sample((double) bytes / clients, admitted);
    }

    /** The heap's use right after a collection. It takes several, since cleaners let go of more after the first. */
    private static long liveBytes() {
        for (int i = 0; i < COLLECTIONS; i++) {
            System.gc();
        }
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
