package dev.weir.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;

/** The README's promise: the fourth quick POST gets this 429. */
final class DocumentedRefusal {
    private DocumentedRefusal() {}

    static void assertFourthPostGetsIt(Call client) {
        // A server's first answer can take longer than the 3.3 seconds in which a unit comes back.
        client.post("/f/feedback").send();
        assertThat(client.post("/f/contact").statuses(3)).containsOnly(200);
        Answer fourth = client.post("/f/contact").send();

        assertThat(fourth.status()).isEqualTo(429);
        assertThat(fourth.retryAfter()).isBetween(1L, 4L);
        assertThat(fourth.header("Content-Type")).isEqualToIgnoringWhitespace("application/json; charset=utf-8");
        String id = fourth.header("X-Request-Id");
        assertThat(id).matches("req_[0-9a-z]{26}");
        assertThat(fourth.body())
                .isEqualTo("{\"ok\":false,\"error\":{\"code\":\"rate_limited\",\"message\":\"Too many requests. Please"
                        + " slow down.\"},\"request_id\":\"" + id + "\"}");
    }
}
