package dev.weir.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.config.Config;
import dev.weir.internal.config.ClusterSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemberConfigTest {
    /** Hazelcast takes the claim's timeout in seconds as its number of tries. */
    @Test
    void aNewMasterKeepsAskingUntilEveryMemberHasMissedTheOldOne() {
        ClusterSettings settings =
                new ClusterSettings(List.of("127.0.0.1:5701"), null, null, null, null, null, null, 4);
        Config config = MemberConfig.from(settings, null, getClass().getClassLoader());

        Duration asking = Duration.ofMillis(number(config, "invocation.retry.pause.millis"))
                .multipliedBy(number(config, "mastership.claim.timeout.seconds"));

        assertThat(asking).isGreaterThan(Duration.ofSeconds(number(config, "max.no.heartbeat.seconds")));
    }

    private static long number(Config config, String property) {
        return Long.parseLong(config.getProperty("hazelcast." + property));
    }
}
