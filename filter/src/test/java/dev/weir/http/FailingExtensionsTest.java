package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.Limit;
import dev.weir.Preset;
import dev.weir.RateLimiterBuilder;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.CostFunction;
import dev.weir.spi.Form;
import dev.weir.spi.Refusal;
import dev.weir.spi.RefusalRenderer;
import dev.weir.spi.Resolver;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The application's code cannot hold the server's threads through us, or free a blocked client by failing. */
class FailingExtensionsTest extends BothStoresTest {
    private static final String API =
            "ratelimit.api.path = /api/*\nratelimit.api.limit = 9/1h\nratelimit.api.resolver = plans\n";

    private final CompletableFuture<Boolean> stall = new CompletableFuture<>();
    private final AtomicInteger stalled = new AtomicInteger();
    private volatile Runnable inIdentify = () -> {};
    private volatile Runnable inLimits = () -> {};

    private final Resolver plans = new Resolver() {
        @Override
        public String name() {
            return "plans";
        }

        @Override
        public Optional<String> identify(ClientRequest request) {
            inIdentify.run();
            return request.apiKey().filter(key -> key.startsWith("key-")).map(key -> "account-" + key);
        }

        @Override
        public List<Limit> limits(String rule, String identity) {
            inLimits.run();
            return rule.equals("api") ? List.of(Limit.parse("3/1h")) : List.of();
        }
    };

    @AfterEach
    void letGo() {
        stall.complete(true);
    }

    @Test
    void aBlockedCustomerStaysBlockedWhileTheResolverThrowsAnything() throws Exception {
        Call items = deploy(API, builder -> builder.resolver(plans)).get("/api/items");
        assertThat(items.with("X-API-Key: key-1").passesOf(6)).isEqualTo(3);

        inLimits = () -> FailingExtensionsTest.<RuntimeException>sneak(new IOException("No plans"));
        assertThat(items.with("X-API-Key: key-1").statuses(2)).containsOnly(429);
        inIdentify = () -> FailingExtensionsTest.<RuntimeException>sneak(new StackOverflowError());
        assertThat(items.with("X-API-Key: key-1").statuses(2)).containsOnly(429);
        assertThat(items.with("X-API-Key: key-2").passesOf(12)).isEqualTo(9);
    }

    @Test
    void aBlockedVisitorStaysBlockedUnderAnotherHostWhileTheProviderThrowsACheckedException() throws Exception {
        AtomicBoolean broken = new AtomicBoolean();
        Call post = deploy(
                        "",
                        builder -> builder.formProvider(lookup -> {
                            if (broken.get()) {
                                FailingExtensionsTest.<RuntimeException>sneak(new IOException("No database"));
                            }
                            return Optional.of(new Form("17", Preset.STRICT));
                        }))
                .post("/f/contact");
        assertThat(post.with("Host: shop").passesOf(4)).isEqualTo(2);

        broken.set(true);
        waitSeconds(5);

        assertThat(Stream.of("shop", "shop.", "SHOP", "invented")
                        .map(host -> post.with("Host: " + host).status()))
                .containsOnly(429);
    }

    @ParameterizedTest
    @CsvSource({"resolver, 200", "listener, 429", "renderer, 429", "cost, 503", "cors, 429"})
    void oneThatStallsHoldsSixteenThreadsOfEachNode(String extension, int status) throws Exception {
        Site site = deploy(
                "ratelimit.rule.r.path = /r\nratelimit.rule.r.limit = " + (status == 429 ? 1 : 1000) + "/1h\n"
                        + "ratelimit.rule.r.key = " + (extension.equals("resolver") ? "resolver:plans" : "ip")
                        + "\nratelimit.rule.r.cost = " + (extension.equals("cost") ? "function:slow" : "1"),
                builder -> stallIn(extension, builder));
        site.limiter().check("r", Site.CLIENT);
        int held = 16 * site.limiters().size();

        List<CompletableFuture<Integer>> calls = Parallel.start(
                60, i -> site.get("/r").with("Origin: https://a.example").status());
        await().atMost(Duration.ofMinutes(1))
                .until(() -> calls.stream().filter(CompletableFuture::isDone).count() == 60 - held);

        assertThat(stalled).hasValue(held);
        assertThat(calls.stream().filter(CompletableFuture::isDone).map(CompletableFuture::join))
                .containsOnly(status);
        stall.complete(true);
        assertThat(Parallel.join(calls)).hasSize(60);
    }

    @Test
    void theResolverIsToldWhichRuleAsks() throws Exception {
        Site site = deploy(
                API
                        + "ratelimit.rule.export.path = /export\nratelimit.rule.export.limit = 2/1h\nratelimit.rule.export.key = resolver:plans",
                builder -> builder.resolver(plans));

        assertThat(site.get("/api/items").with("X-API-Key: key-1").passesOf(6)).isEqualTo(3);
        assertThat(site.get("/export").with("X-API-Key: key-1").passesOf(6)).isEqualTo(2);
    }

    @Test
    void peekAndResetTakeTheApiKeyAsWellAsTheIdentityAndSayWhatTheyFound() throws Exception {
        Site site = deploy(API, builder -> builder.resolver(plans));
        site.get("/api/items").with("X-API-Key: key-1").send();

        assertThat(Stream.of("key-1", "account-key-1", "key-2", "typo")
                        .map(key -> site.limiter().peek("api", key).found()))
                .containsExactly(true, true, false, false);
        assertThat(Stream.of("typo", "key-1", "key-1").map(key -> site.limiter().reset("api", key)))
                .containsExactly(false, true, false);
    }

    private void stallIn(String extension, RateLimiterBuilder builder) {
        Runnable hang = () -> {
            stalled.incrementAndGet();
            stall.join();
        };
        switch (extension) {
            case "resolver" -> {
                inIdentify = hang;
                builder.resolver(plans);
            }
            case "listener" -> builder.listener(refusal -> hang.run());
            case "cors" ->
                builder.corsOrigins(origin -> {
                    hang.run();
                    return true;
                });
            case "renderer" ->
                builder.renderer(new RefusalRenderer() {
                    @Override
                    public Optional<String> json(Refusal refusal, ClientRequest request) {
                        hang.run();
                        return Optional.empty();
                    }
                });
            default ->
                builder.costFunction(new CostFunction() {
                    @Override
                    public String name() {
                        return "slow";
                    }

                    @Override
                    public long cost(ClientRequest request) {
                        hang.run();
                        return 1;
                    }
                });
        }
    }

    @SuppressWarnings("unchecked") // Throws a checked exception as Kotlin or Lombok would.
    private static <E extends Throwable> void sneak(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
