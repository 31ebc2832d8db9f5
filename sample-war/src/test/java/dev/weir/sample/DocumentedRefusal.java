package dev.weir.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sample.harness.ServerProcess;
import java.net.http.HttpResponse;

/** The README's promise: the fourth quick POST gets this 429. */
final class DocumentedRefusal {
    private DocumentedRefusal() {}

    static void assertFourthPostGetsIt(ServerProcess server) throws Exception {
        // A server's first answer can take longer than the 3.3 seconds in which a unit comes back.
        server.send("POST", "/f/feedback", "");
        for (int i = 0; i < 3; i++) {
            assertThat(server.send("POST", "/f/contact", "").statusCode()).isEqualTo(200);
        }
        HttpResponse<String> fourth = server.send("POST", "/f/contact", "");

        assertThat(fourth.statusCode()).isEqualTo(429);
        assertThat(fourth.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1L, 4L);
        assertThat(fourth.headers().firstValue("Content-Type").orElseThrow())
                .isEqualToIgnoringWhitespace("application/json; charset=utf-8");
        String id = fourth.headers().firstValue("X-Request-Id").orElseThrow();
        assertThat(id).matches("req_[0-9a-z]{26}");
        assertThat(fourth.body())
                .isEqualTo("{\"ok\":false,\"error\":{\"code\":\"rate_limited\",\"message\":\"Too many requests. Please"
                        + " slow down.\"},\"request_id\":\"" + id + "\"}");
    }
}
