package dev.weir.internal.cluster;

import static java.util.stream.Collectors.joining;

import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;

/** Limiters whose members stay on loopback. */
final class Loopback {
    static final String RULE = "three";

    private Loopback() {}

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A decision that the cluster does not make is refused, so it cannot pass for a shared one. */
    static RateLimiterBuilder limiter() {
        return RateLimiter.builder()
                .set("ratelimit.jmx", "false")
                .set("ratelimit.store.timeout", "30s")
                .set("ratelimit.store.on-failure", "reject")
                .set("ratelimit.rule." + RULE + ".limit", "3/1d");
    }

    static RateLimiterBuilder member(int port, int... members) {
        return limiter()
                .set("ratelimit.cluster.port", String.valueOf(port))
                .set(
                        "ratelimit.cluster.members",
                        Arrays.stream(members)
                                .mapToObj(each -> "127.0.0.1:" + each)
                                .collect(joining(",")));
    }
}
