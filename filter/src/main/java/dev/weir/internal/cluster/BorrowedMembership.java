package dev.weir.internal.cluster;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.internal.text.Text;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The application's own Hazelcast member, which Weir neither starts nor stops. */
final class BorrowedMembership extends Membership {
    private static final int CHECK_SECONDS = 10;

    private final HazelcastInstance instance;
    private final @Nullable LongSupplier customClock;
    private final Attendance attendance = new Attendance(System::nanoTime);
    private final CompletableFuture<Runnable> watching = new CompletableFuture<>();

    private BorrowedMembership(HazelcastInstance instance, @Nullable LongSupplier customClock) {
        this.instance = instance;
        this.customClock = customClock;
    }

    /** Both the check and the watch wait for every member, of which one may hang. */
    private Membership start() {
        CompletableFuture<Void> checked = new CompletableFuture<>();
        Errand.start(() -> {
            try {
                BucketMap.probeMembers(instance);
            } catch (RuntimeException e) {
                if (checked.completeExceptionally(e)) {
                    return;
                }
                System.getLogger("dev.weir").log(Level.WARNING, e.getMessage());
            }
            watching.complete(attendance.watch(instance));
            checked.complete(null);
        });
        Errand.await(checked, CHECK_SECONDS);
        if (customClock != null) {
            instance.getUserContext().put(SharedShard.CLOCK, customClock);
        }
        return this;
    }

    static Membership named(String name, @Nullable LongSupplier customClock) {
        HazelcastInstance instance = Hazelcast.getHazelcastInstanceByName(name);
        if (instance == null) {
            throw new IllegalStateException("ratelimit.cluster.instance-name = " + Text.quote(name)
                    + ": no Hazelcast instance of that name is running. Start it in a ServletContextListener, or"
                    + " name one of "
                    + Hazelcast.getAllHazelcastInstances().stream()
                            .map(HazelcastInstance::getName)
                            .toList() + ".");
        }
        return of(instance, customClock);
    }

    static Membership of(Object supplied, @Nullable LongSupplier customClock) {
        if (!(supplied instanceof HazelcastInstance instance)) {
            throw new IllegalArgumentException("Expected a HazelcastInstance, but got a "
                    + supplied.getClass().getName() + ".");
        }
        if (!(instance.getLocalEndpoint() instanceof Member)) {
            throw new IllegalArgumentException("The Hazelcast instance " + Text.quote(instance.getName())
                    + " is a client. Weir needs a member; set ratelimit.cluster.members to start one.");
        }
        if (PayaraGrid.is(instance)) {
            throw new IllegalArgumentException("The Hazelcast instance " + Text.quote(instance.getName())
                    + " is Payara's data grid, which cannot load Weir's classes. Remove the call to hazelcast(...) or"
                    + " ratelimit.cluster.instance-name, and have the builder call readConfiguration(): instances that"
                    + " the grid joins then share their counts with no setting.");
        }
        return new BorrowedMembership(instance, customClock).start();
    }

    @Override
    CompletableFuture<HazelcastInstance> member() {
        return CompletableFuture.completedFuture(instance);
    }

    /** Only the application can replace its member. */
    @Override
    void onReplaced(Consumer<HazelcastInstance> action) {}

    @Override
    public boolean isLone() {
        return false;
    }

    @Override
    public int members() {
        return attendance.members();
    }

    @Override
    public boolean missesPeers() {
        return attendance.hasLostPeers();
    }

    @Override
    public String describe() {
        return describe("the application's Hazelcast instance", instance);
    }

    @Override
    public void close() {
        if (instance.getLifecycleService().isRunning()) {
            Errand.runFor(() -> watching.thenAccept(Runnable::run).getNow(null), CHECK_SECONDS);
            if (customClock != null) {
                instance.getUserContext().remove(SharedShard.CLOCK, customClock);
            }
        }
    }
}
