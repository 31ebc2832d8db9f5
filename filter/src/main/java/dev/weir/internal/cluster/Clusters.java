package dev.weir.internal.cluster;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.config.ClusterSettings;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Decides whether a limiter has a cluster. Unlike the rest of this package, it loads without Hazelcast. */
public final class Clusters {
    private static final String HAZELCAST_VERSION = "5.7.0";

    private Clusters() {}

    /**
     * Uses the application's Hazelcast instance if it has named or given one. Else it starts a member if the settings ask
     * for one, or if Payara's data grid has other instances. It waits a bounded time for that member to join.
     *
     * @param supplied the application's {@code HazelcastInstance}, if it gave one in code
     * @param customClock the clock for shards on this member, if not the system's
     * @return null if buckets stay in the process
     * @throws IllegalStateException if the settings need Hazelcast and it is missing, or the member cannot start
     */
    public static @Nullable Membership join(
            ClusterSettings settings, String namespace, @Nullable Object supplied, @Nullable LongSupplier customClock) {
        if (supplied == null && !settings.isSet()) {
            return besideGrid(settings, namespace, customClock);
        }
        if (!Classes.exists("com.hazelcast.core.Hazelcast")) {
            throw new IllegalStateException("""
                    A ratelimit.cluster setting needs Hazelcast, which is not on the class path. Add it to the application.
                    Maven:
                      <dependency>
                        <groupId>com.hazelcast</groupId>
                        <artifactId>hazelcast</artifactId>
                        <version>%1$s</version>
                      </dependency>
                    Gradle:
                      implementation("com.hazelcast:hazelcast:%1$s")""".formatted(HAZELCAST_VERSION));
        }
        if (supplied != null) {
            return BorrowedMembership.of(supplied, customClock);
        }
        String name = settings.instanceName();
        return name == null
                ? EmbeddedMembership.configured(settings, customClock)
                : BorrowedMembership.named(name, customClock);
    }

    private static @Nullable Membership besideGrid(
            ClusterSettings settings, String namespace, @Nullable LongSupplier customClock) {
        Membership membership = settings.grid() && Classes.exists(PayaraGrid.CORE)
                ? EmbeddedMembership.besideGrid(settings, namespace, customClock)
                : null;
        if (membership == null && (settings.port() != null || settings.bind() != null || settings.name() != null)) {
            throw new IllegalArgumentException("ratelimit.cluster.port, .bind and .name apply only with"
                    + " ratelimit.cluster.members, .dns or .config, or on Payara with its data grid on.");
        }
        return membership;
    }
}
