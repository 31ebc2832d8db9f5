package dev.weir.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.config.Config;
import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.spi.properties.ClusterProperty;
import com.hazelcast.spi.properties.HazelcastProperties;
import dev.weir.internal.config.ClusterSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It sets a system property that every Hazelcast member reads")
class MemberConfigTest {
    @TempDir
    Path directory;

    /** Hazelcast takes the claim's timeout in seconds as its number of tries. */
    @Test
    void aNewMasterKeepsAskingUntilEveryMemberHasMissedTheOldOne() {
        Config config = listed();

        Duration asking = Duration.ofMillis(number(config, "invocation.retry.pause.millis"))
                .multipliedBy(number(config, "mastership.claim.timeout.seconds"));

        assertThat(asking).isGreaterThan(Duration.ofSeconds(number(config, "max.no.heartbeat.seconds")));
    }

    @Test
    void aSystemPropertyWins() {
        assertThat(silenceSeconds(listed())).isEqualTo(8);
        System.setProperty("hazelcast.max.no.heartbeat.seconds", "60");
        try {
            assertThat(silenceSeconds(listed())).isEqualTo(60);
        } finally {
            System.clearProperty("hazelcast.max.no.heartbeat.seconds");
        }
    }

    @Test
    void connectingTimesOutUnlessTheFileSaysWhen() throws IOException {
        String file = """
                hazelcast:
                  advanced-network:
                    enabled: true
                    join:
                      tcp-ip: {enabled: true, member-list: ["127.0.0.1"]}
                    member-server-socket-endpoint-config:
                      port: {port: 5701}
                """;

        assertThat(connectSeconds(listed())).isEqualTo(3);
        assertThat(connectSeconds(from(file))).isEqualTo(3);
        assertThat(connectSeconds(from(file + "      socket-options: {connect-timeout-seconds: 7}\n")))
                .isEqualTo(7);
        assertThat(connectSeconds(from(file + "  properties: {hazelcast.socket.connect.timeout.seconds: 9}\n")))
                .isEqualTo(9);
    }

    @Test
    void aDiscoveryPlugInGetsTimeToLook() throws IOException {
        Config config = from("""
                hazelcast:
                  network:
                    interfaces: {enabled: true, interfaces: ["127.0.0.1"]}
                    join:
                      kubernetes: {enabled: true, service-dns: localhost}
                """);

        assertThat(number(config, "wait.seconds.before.join")).isPositive();
    }

    private static Config listed() {
        return create(new ClusterSettings(List.of("127.0.0.1:5701"), null, null, null, null, null, null, null, true));
    }

    private Config from(String yaml) throws IOException {
        String file = Files.writeString(directory.resolve("member.yaml"), yaml).toString();
        return create(new ClusterSettings(List.of(), null, file, null, null, null, null, null, true));
    }

    private static Config create(ClusterSettings settings) {
        return new MemberConfig(settings, null, null).create();
    }

    private static int silenceSeconds(Config config) {
        return new HazelcastProperties(config).getSeconds(ClusterProperty.MAX_NO_HEARTBEAT_SECONDS);
    }

    private static int connectSeconds(Config config) {
        return config.getAdvancedNetworkConfig()
                .getEndpointConfigs()
                .get(EndpointQualifier.MEMBER)
                .getSocketConnectTimeoutSeconds();
    }

    private static long number(Config config, String property) {
        return Long.parseLong(config.getProperty("hazelcast." + property));
    }
}
