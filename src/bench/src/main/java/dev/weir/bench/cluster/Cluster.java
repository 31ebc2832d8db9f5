package dev.weir.bench.cluster;

import com.google.common.base.Suppliers;
import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.peer.Gates;
import dev.weir.bench.peer.HazelcastStore;
import dev.weir.bench.subject.Weir;
import dev.weir.kit.Ports;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Three members for Weir, which starts its own, and three more for Bucket4j. Each three start when first needed. */
final class Cluster {
    static final int MEMBERS = 3;

    /** Where others reach a member. Hazelcast reads it at the start, and Weir has no key for it. */
    private static final String PUBLIC_ADDRESS = "hazelcast.local.publicAddress";

    final Nodes weirKey;
    final Nodes weirForm;
    final Nodes peerKey;
    final Nodes peerForm;

    private final Duration delay;
    private final Supplier<List<RateLimiter>> limiters;
    private final Supplier<List<HazelcastStore>> stores;

    /** @param delay what the link between two members adds in each direction; zero for plain loopback */
    Cluster(Limits limits, Supplier<RateLimiterBuilder> limiter, Duration delay) {
        this.delay = delay;
        limiters = Suppliers.memoize(() ->
                start((port, ports) -> Weir.member(limiter.get(), port, ports).build()));
        stores = Suppliers.memoize(() -> start(HazelcastStore::new));
        weirKey = weir(each -> Weir.key(each, Weir.RULE)).proven(limits);
        weirForm = weir(Weir::form).proven(limits);
        peerKey = bucket4j(store -> Gates.bucket4j(store, limits.perClient())).proven(limits);
        peerForm = bucket4j(store -> Gates.bucket4jForm(store, limits)).proven(limits);
    }

    Nodes weir(Function<RateLimiter, Gate> gate) {
        return new Nodes(() -> limiters.get().stream().map(gate).toList());
    }

    Nodes bucket4j(Function<HazelcastStore, Gate> gate) {
        return new Nodes(() -> stores.get().stream().map(gate).toList());
    }

    /** {@code member} takes the port to listen on, and the ports at which all are reached. */
    private <T> List<T> start(BiFunction<Integer, List<Integer>, T> member) {
        List<Integer> ports = Ports.free(MEMBERS);
        List<Integer> reached = delay.isZero()
                ? ports
                : ports.stream().map(port -> new Relay(port, delay).port()).toList();
        List<T> members = new ArrayList<>();
        for (int i = 0; i < MEMBERS; i++) {
            System.setProperty(PUBLIC_ADDRESS, "127.0.0.1:" + reached.get(i));
            members.add(member.apply(ports.get(i), reached));
        }
        System.clearProperty(PUBLIC_ADDRESS);
        return members;
    }
}
