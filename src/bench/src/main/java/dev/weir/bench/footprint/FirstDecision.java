package dev.weir.bench.footprint;

import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Mode;
import dev.weir.bench.peer.CaffeineStore;
import dev.weir.bench.peer.Gates;
import dev.weir.bench.peer.HazelcastStore;
import dev.weir.bench.subject.Weir;
import dev.weir.kit.Ports;
import java.util.List;

/** A program that starts one limiter and asks it once. It prints the nanoseconds that took, and the answer. */
public enum FirstDecision {
    WEIR,
    BUCKET4J,
    WEIR_MEMBER,
    BUCKET4J_MEMBER;

    public static void main(String[] arguments) {
        Jvm.prepareChild();
        List<Integer> ports = Ports.free(1);
        long start = System.nanoTime();
        boolean admitted =
                valueOf(arguments[0]).start(Limits.of(Mode.FULL), ports).admits(0);
        System.out.println("Decided " + (System.nanoTime() - start) + " " + admitted);
        System.exit(0);
    }

    private Gate start(Limits limits, List<Integer> ports) {
        return switch (this) {
            case WEIR -> Weir.key(Weir.limiter(limits).build(), Weir.RULE);
            case BUCKET4J -> Gates.bucket4j(CaffeineStore.LOCKING, limits.perClient());
            case WEIR_MEMBER ->
                Weir.key(Weir.member(Weir.limiter(limits), ports.get(0), ports).build(), Weir.RULE);
            case BUCKET4J_MEMBER -> Gates.bucket4j(new HazelcastStore(ports.get(0), ports), limits.perClient());
        };
    }
}
