package dev.weir.bench.cluster;

import com.google.common.base.Suppliers;
import dev.weir.bench.measure.Callers;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Limits;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One gate for each node, made and prepared when first needed. */
final class Nodes {
    private final Supplier<List<Gate>> gates;

    Nodes(Supplier<List<Gate>> gates) {
        this.gates = Suppliers.memoize(gates::get);
    }

    List<Gate> gates() {
        return gates.get();
    }

    /** Spends the flooder's allowance through all nodes in turn, which shows that they keep one exact count. */
    Nodes proven(Limits limits) {
        return proven(limits::proven);
    }

    /** Hands the proof a gate that calls the nodes in turn. */
    Nodes proven(Consumer<Gate> proof) {
        AtomicInteger calls = new AtomicInteger();
        return after(all -> proof.accept(
                client -> all.get(calls.getAndIncrement() % all.size()).admits(client)));
    }

    /** Gives that many clients their buckets, since Bucket4j needs a second round trip to make one. */
    Nodes warm(int clients) {
        return after(all -> new Callers().fill(all, 0, clients));
    }

    Nodes after(Consumer<List<Gate>> preparation) {
        return new Nodes(() -> {
            preparation.accept(gates());
            return gates();
        });
    }
}
