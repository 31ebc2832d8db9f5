package dev.weir.it.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.spring.small.Small;
import dev.weir.kit.Call;
import java.util.List;
import java.util.stream.Stream;

/** A client that sends forwarded headers of its own through a trusted proxy. */
final class ForwardedHeaders {
    private ForwardedHeaders() {}

    static void assertCannotBeForged(Boot boot, String strategy) {
        Call plain = boot.start(
                        Small.class,
                        "ratelimit.rule.plain.path=/open/plain",
                        "server.forward-headers-strategy=" + strategy,
                        "ratelimit.trusted-proxies=127.0.0.1")
                .get("/open/plain");

        for (String client : List.of("203.0.113.5", "192.168.0.5")) {
            assertThat(Stream.generate(() -> plain.forwardedFor(Call.newAddress() + ", " + client)
                                    .with("Forwarded: for=" + Call.newAddress())
                                    .status())
                            .limit(3))
                    .containsExactly(200, 200, 429);
        }
    }
}
