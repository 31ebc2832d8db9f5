package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Call;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Each input is tried at its documented limit and one past it. */
class InputLimitsTest extends HttpTest {
    @Test
    void anotherParameterOfTheFormsPath() throws Exception {
        Site site = deploy("ratelimit.forms.path = /{tenant}/f/{formId}");

        assertThat(site.post("/" + "t".repeat(256) + "/f/contact").status()).isEqualTo(200);
        assertThat(site.post("/" + "t".repeat(257) + "/f/contact").status()).isEqualTo(400);
    }

    @Test
    void anAddressInAForwardedChain() throws Exception {
        List<String> refused = new CopyOnWriteArrayList<>();
        Site site = deploy("""
                ratelimit.trusted-proxies = 10.0.0.2
                ratelimit.ipv6-prefix = 128
                ratelimit.rule.all.path = /*
                ratelimit.rule.all.limit = 1/1h
                """, builder -> builder.listener(refusal -> refused.add(refusal.key())));
        String zoned = "2001:db8::1%";

        for (int length : List.of(100, 101)) {
            site.get("/")
                    .from("10.0.0.2")
                    .with("X-Forwarded-For: " + zoned + "z".repeat(length - zoned.length()))
                    .statuses(2);
        }

        assertThat(refused).hasSize(2).endsWith("10.0.0.2").first().asString().startsWith("2001:db8:");
    }

    @Test
    void theItemsOfAcceptAndAcceptLanguage() throws Exception {
        Call post = deploy("").post("/f/contact");
        post.statuses(3);
        Call page = post.with("Accept: " + "a/b,".repeat(31) + "text/html");

        assertThat(page.with("Accept-Language: " + "xx,".repeat(31) + "pt")
                        .send()
                        .body())
                .contains("lang=\"pt");
        assertThat(page.with("Accept-Language: " + "xx,".repeat(32) + "pt")
                        .send()
                        .body())
                .contains("lang=\"en");
        assertThat(post.with("Accept: " + "a/b,".repeat(32) + "text/html")
                        .send()
                        .body())
                .startsWith("{");
    }
}
