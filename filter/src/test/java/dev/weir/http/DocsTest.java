package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.ManualClock;
import dev.weir.Preset;
import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.kit.Call;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Refusal;
import dev.weir.spi.RefusalListener;
import dev.weir.spi.RefusalRenderer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the manual's examples true. The tests named after the recipes check what each one does. */
class DocsTest extends HttpTest {
    @ParameterizedTest
    @ValueSource(strings = {"configuration", "responses", "proxies"})
    void everyConfigurationExampleDeploys(String page) throws Exception {
        List<String> examples = Docs.blocks(Docs.page(page), "properties");

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            assertThat(deploy(example).get("/").status()).as(example).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"configuration", "responses", "proxies", "operations"})
    void everyJavaExampleStandsInATest(String page) throws Exception {
        StringBuilder tests = new StringBuilder();
        try (Stream<Path> files = Files.list(Path.of("src/test/java/dev/weir/http"))) {
            for (Path file : files.toList()) {
                tests.append(Files.readString(file)
                        .replace("static final class", "final class")
                        .replaceAll("\\s", ""));
            }
        }

        assertThat(Docs.blocks(Docs.page(page), "java"))
                .isNotEmpty()
                .allMatch(example -> tests.indexOf(example.replaceAll("\\s", "")) >= 0);
    }

    @Test
    void configureInCode() {
        RateLimiter limiter = RateLimiter.builder()
                .set("ratelimit.trusted-proxies", "private")
                .form("contact", Preset.STRICT)
                .rule(Rule.named("login").path("/login").methods("POST").limit("5/1m, 20/1h"))
                .build();

        try (limiter) {
            assertThat(limiter.check("login", Site.CLIENT).remaining()).isEqualTo(4);
            assertThat(limiter.checkForm("contact", Site.CLIENT).remaining()).isEqualTo(1);
        }
    }

    @Test
    void replaceTheBody() throws Exception {
        RefusalRenderer renderer = new RefusalRenderer() {
            @Override
            public Optional<String> json(Refusal refusal, ClientRequest request) {
                return Optional.of("{\"wait\":" + refusal.retryAfter().toSeconds() + "}");
            }
        };
        Call post = deploy("", builder -> builder.renderer(renderer)).post("/f/contact");
        post.statuses(3);

        assertThat(post.send().body()).isEqualTo("{\"wait\":4}");
        assertThat(post.with("Accept: text/html").send().body()).contains("Slow down");
    }

    @Test
    void chooseOriginsInCode() throws Exception {
        Call post = deploy("", builder -> {
                    builder.corsOrigins(origin -> origin.startsWith("https://") && origin.endsWith(".example.com"));
                })
                .post("/f/contact");
        post.statuses(3);

        assertThat(post.with("Origin: https://a.example.com").send().header("Access-Control-Allow-Origin"))
                .isEqualTo("https://a.example.com");
    }

    @Test
    void logRefusals() throws Exception {
        System.Logger audit = System.getLogger("dev.weir.audit");
        RefusalListener listener = refusal -> audit.log(System.Logger.Level.INFO, refusal.toString());
        Call post = deploy("", builder -> builder.listener(listener)).post("/f/contact");
        post.statuses(3);

        String requestId = post.send().header("X-Request-Id");

        assertThat(log.containing(requestId)).containsExactly(requestId + " LIMITED by forms");
    }

    @Test
    void testYourOwnApp() {
        ManualClock clock = new ManualClock();
        try (RateLimiter limiter = RateLimiter.builder()
                .clock(clock)
                .form("contact", Preset.STRICT)
                .build()) {
            limiter.checkForm("contact", "198.51.100.7");
            limiter.checkForm("contact", "198.51.100.7");
            assertThat(limiter.checkForm("contact", "198.51.100.7").allowed()).isFalse();

            clock.advance(Duration.ofMinutes(5));
            assertThat(limiter.checkForm("contact", "198.51.100.7").allowed()).isTrue();
        }
    }
}
