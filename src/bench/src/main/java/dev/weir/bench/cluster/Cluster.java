package dev.weir.bench.cluster;

import dev.weir.RateLimiter;
import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.peer.HazelcastStore;
import dev.weir.bench.subject.Weir;
import java.util.List;

/** Three members for Weir, which starts its own, and three more for Bucket4j. */
record Cluster(List<RateLimiter> weir, List<HazelcastStore> bucket4j) {
    static final String ROOMY_RULE = "roomy";
    static final String BAN_RULE = "ban";
    /** A node does not repeat the refusals of a limit on which it gives back, so that row has its own. */
    static final String GIVE_BACK_RULE = "give-back";

    static final int MEMBERS = 3;

    static Cluster start(Limits limits) {
        List<Integer> ports = Jvm.freePorts(2 * MEMBERS);
        List<Integer> ours = ports.subList(0, MEMBERS);
        List<Integer> theirs = ports.subList(MEMBERS, 2 * MEMBERS);
        return new Cluster(
                ours.stream()
                        .map(port -> Weir.member(Weir.limiter(limits), port, ours)
                                .set("ratelimit.rule." + ROOMY_RULE + ".limit", Weir.text(Limits.ROOMY))
                                .set("ratelimit.rule." + BAN_RULE + ".limit", Weir.text(limits.perClient()))
                                .set("ratelimit.rule." + BAN_RULE + ".ban", "15m")
                                .set("ratelimit.rule." + GIVE_BACK_RULE + ".limit", Weir.text(limits.perClient()))
                                .build())
                        .toList(),
                theirs.stream().map(port -> new HazelcastStore(port, theirs)).toList());
    }
}
