package dev.weir.bench.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RelayTest {
    @Test
    void bytesArriveInOrderAfterTheDelayInEachDirectionAndThenTheEnd() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
                Relay relay = new Relay(server.getLocalPort(), Duration.ofMillis(100));
                Socket near = new Socket(loopback, relay.port())) {
            long start = System.nanoTime();
            try (Socket far = server.accept()) {
                near.getOutputStream().write(1);
                near.getOutputStream().write(2);
                far.getOutputStream().write(far.getInputStream().readNBytes(2));
            }

            assertThat(near.getInputStream().readAllBytes()).containsExactly(1, 2);
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(200));
        }
    }
}
