package dev.weir.internal.cluster;

import dev.weir.internal.config.ClusterSettings;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Decides whether a limiter has a cluster. Unlike the rest of this package, it loads without Hazelcast. */
public final class Clusters {
    private static final String HAZELCAST_VERSION = "5.7.0";

    private Clusters() {}

    /**
     * Uses the application's Hazelcast instance if it has named or given one, and else starts a member if the settings
     * ask for one.
     *
     * @param supplied the application's {@code HazelcastInstance}, if it gave one in code
     * @param customClock the clock for shards on this member, if not the system's
     * @return null if buckets stay in the process
     * @throws IllegalStateException if the settings need Hazelcast and it is missing, or the member cannot start
     */
    public static @Nullable Membership join(
            ClusterSettings settings, @Nullable Object supplied, @Nullable LongSupplier customClock) {
        if (supplied == null && !settings.isSet()) {
            return null;
        }
        if (!hasHazelcast()) {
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
        return Membership.open(settings, supplied, customClock);
    }

    private static boolean hasHazelcast() {
        try {
            Class.forName("com.hazelcast.core.Hazelcast", false, Clusters.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
