package dev.weir.internal.cluster;

import com.hazelcast.cluster.Member;
import com.hazelcast.config.Config;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.internal.config.ClusterSettings;
import dev.weir.internal.config.MemberAddress;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a member of Weir's own running, on a thread that starts it, tells it of its peers, and replaces it if it breaks.
 * Hazelcast does not start while a peer accepts connections but never answers, so deployment waits only so long.
 */
final class EmbeddedMembership extends Membership {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final int LISTEN_SECONDS = 60;
    private static final int JOIN_SECONDS = 12;
    private static final int STOP_SECONDS = 10;

    private final MemberConfig config;
    private final Directory directory;
    private final Attendance attendance = new Attendance(System::nanoTime);
    private final Thread keeper = Errand.thread("weir-member", this::keep);
    private final CompletableFuture<Void> listening = new CompletableFuture<>();
    private final CompletableFuture<HazelcastInstance> first = new CompletableFuture<>();

    /** Ends the wait of deployment. A failure stops deployment only if it comes before that. */
    private final CompletableFuture<Void> deployed = new CompletableFuture<>();

    private volatile Consumer<HazelcastInstance> onReplaced = member -> {};
    private volatile @Nullable EmbeddedMember current;
    private volatile boolean lone;
    private volatile boolean listedAreMissing;
    private volatile boolean closed;
    private boolean portIsLost;
    private String lastProblem = "";

    private EmbeddedMembership(MemberConfig config, Directory directory) {
        this.config = config;
        this.directory = directory;
        lone = directory.isDeserted();
        listedAreMissing = !lone;
    }

    static Membership configured(ClusterSettings settings, @Nullable LongSupplier customClock) {
        MemberConfig config = new MemberConfig(settings, null, customClock);
        Config sample = config.create();
        List<MemberAddress> listed = MemberConfig.listed(sample);
        String dns = settings.dns();
        Directory directory = dns == null ? self -> listed : Directory.dns(dns, MemberConfig.port(sample));
        return new EmbeddedMembership(config, directory).start();
    }

    /** Returns null if Payara's data grid is off. */
    static @Nullable Membership besideGrid(
            ClusterSettings settings, String namespace, @Nullable LongSupplier customClock) {
        PayaraGrid grid = new PayaraGrid(namespace);
        MemberConfig config = new MemberConfig(settings, grid, customClock);
        return Errand.call(PayaraGrid::isOn) ? new EmbeddedMembership(config, grid).start() : null;
    }

    private Membership start() {
        if (lone) {
            deployed.complete(null);
        }
        keeper.start();
        try {
            Errand.await(listening.acceptEither(deployed, either -> {}), LISTEN_SECONDS);
            Errand.await(deployed, JOIN_SECONDS);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        return this;
    }

    @Override
    CompletableFuture<HazelcastInstance> member() {
        return first;
    }

    @Override
    void onReplaced(Consumer<HazelcastInstance> action) {
        onReplaced = action;
    }

    @Override
    public boolean isLone() {
        return lone;
    }

    @Override
    public int members() {
        return attendance.members();
    }

    @Override
    public boolean missesPeers() {
        EmbeddedMember member = current;
        return listedAreMissing || attendance.hasLostPeers() || (member != null && member.isHarmed() && members() > 1);
    }

    @Override
    public String describe() {
        EmbeddedMember member = current;
        String where = member != null && member.isRunning()
                ? describe("an embedded Hazelcast member", member.instance())
                : lone
                        ? "this process, until another instance joins Payara's data grid"
                        : "an embedded Hazelcast member that still waits for a peer to answer";
        return directory instanceof PayaraGrid
                ? where + "; ratelimit.cluster.data-grid = false keeps this instance's counts to itself"
                : where;
    }

    @Override
    public void close() {
        closed = true;
        first.cancel(false);
        Errand.stop(keeper, STOP_SECONDS);
        Errand.runFor(directory::leave, STOP_SECONDS);
        EmbeddedMember member = current;
        if (member != null) {
            Errand.run(member::leave);
        }
    }

    private void keep() {
        int pauseMillis = 0;
        while (!closed) {
            try {
                Thread.sleep(pauseMillis);
                pauseMillis = 1000;
                tend();
                if (current == null && listedAreMissing) {
                    pauseMillis = 5000;
                }
            } catch (InterruptedException e) {
                // Only closing ends this thread.
            } catch (OutOfMemoryError e) {
                // Whatever allocates here would end this thread.
                EmbeddedMember member = current;
                if (member != null) {
                    member.memoryRanOut();
                }
            }
        }
    }

    private void tend() {
        try {
            EmbeddedMember member = current;
            if (member != null && member.needsReplacing(members() > 1 || missesPeers())) {
                replace(member);
            } else if (member != null) {
                takeRoll(member);
            } else if (!lone || !directory.isDeserted()) {
                startMember();
            }
        } catch (RuntimeException | LinkageError e) {
            if (!deployed.completeExceptionally(e)) {
                report(e);
            }
        }
    }

    /** The JVM cannot close a port whose selector ran out of memory while it was itself being closed. */
    private void replace(EmbeddedMember member) {
        LOG.log(Level.WARNING, "Weir's Hazelcast member has stopped or run out of memory, so a new one starts.");
        member.abandon();
        current = null;
        if (member.isHarmed() && !BindAddress.isFree(member.address())) {
            portIsLost = true;
            LOG.log(
                    Level.WARNING,
                    "The old member still holds " + member.address() + ", so the new one takes another port. Restart"
                            + " this node: until then, it shows as a missing peer.");
        }
        startMember();
    }

    private void startMember() {
        listedAreMissing = true;
        Config next = config.create();
        if (portIsLost) {
            MemberConfig.useAnyPort(next);
        }
        EmbeddedMember member = EmbeddedMember.start(next, self -> {
            listening.complete(null);
            return ask(self);
        });
        current = member;
        if (closed) {
            Errand.run(member::leave);
            return;
        }
        try {
            attendance.watch(member.instance());
            takeRoll(member);
        } finally {
            lone = false;
            if (!first.complete(member.instance()) && !closed) {
                onReplaced.accept(member.instance());
            }
            deployed.complete(null);
        }
    }

    private void takeRoll(EmbeddedMember member) {
        List<MemberAddress> listed = ask(member.address());
        if (listed == null) {
            listedAreMissing = true;
            return;
        }
        member.lookFor(listed);
        List<InetSocketAddress> present = member.instance().getCluster().getMembers().stream()
                .map(Member::getSocketAddress)
                .toList();
        listedAreMissing = listed.stream()
                .anyMatch(address -> !present.contains(new InetSocketAddress(address.host(), address.port())));
    }

    /** Returns null if the directory does not answer, as a name may not until this node is up. */
    private @Nullable List<MemberAddress> ask(MemberAddress self) {
        try {
            return directory.members(self);
        } catch (RuntimeException e) {
            report(e);
            return null;
        }
    }

    private void report(Throwable problem) {
        if (!closed && !problem.toString().equals(lastProblem)) {
            lastProblem = problem.toString();
            LOG.log(Level.WARNING, "Weir cannot look for its peers, and keeps trying: " + problem.getMessage());
        }
    }
}
