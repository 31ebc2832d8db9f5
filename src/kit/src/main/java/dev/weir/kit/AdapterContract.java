package dev.weir.kit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What holds on every adapter, seen over HTTP. A suite extends this class and starts one application, which has the
 * {@link #SETTINGS} and serves these paths. Each answers 200 with the text {@code ok} unless the list says otherwise.
 *
 * <ul>
 *   <li>{@code GET /contract/count}, also for HEAD
 *   <li>{@code GET /contract/address}
 *   <li>{@code GET /contract/key}
 *   <li>{@code POST /contract/login?status=N} answers with that status
 *   <li>{@code POST /contract/hold} reads its body, which is {@code text/plain}, to the end before it answers
 *   <li>{@code GET /contract/settle?units=N} settles the request's cost at that many units
 *   <li>{@code GET /contract/code} calls {@code limiter.check("contract-code", client).orThrow()} with the header
 *       {@code X-Client}
 * </ul>
 *
 * <p>Each path {@code /contract/NAME} but the last is limited by the rule {@code contract-NAME}. To test a filter, add
 * the {@link #PATHS} to the settings. To test an annotation, name the rule in it. All other settings are the defaults.
 */
public abstract class AdapterContract {
    /** The rules, without paths, as the text of a properties file. */
    public static final String SETTINGS = """
            ratelimit.trusted-proxies = 127.0.0.1
            ratelimit.rule.contract-count.limit = 3/1h
            ratelimit.rule.contract-count.key = header:X-Client
            ratelimit.rule.contract-address.limit = 2/1h
            ratelimit.rule.contract-key.limit = 2/1h
            ratelimit.rule.contract-key.key = api-key
            ratelimit.rule.contract-login.limit = 3/1h
            ratelimit.rule.contract-login.key = header:X-Client
            ratelimit.rule.contract-login.count = failures
            ratelimit.rule.contract-login.failure-statuses = 403
            ratelimit.rule.contract-hold.concurrent = 2
            ratelimit.rule.contract-hold.key = header:X-Client
            ratelimit.rule.contract-settle.limit = 10/10h
            ratelimit.rule.contract-settle.key = header:X-Client
            ratelimit.rule.contract-code.limit = 1/1h
            """;

    /** The rules' paths, in the same form. */
    public static final String PATHS = Stream.of("count", "address", "key", "login", "hold", "settle")
            .map(name -> "ratelimit.rule.contract-" + name + ".path = /contract/" + name + "\n")
            .collect(joining());

    private static final String COUNT = "/contract/count";
    private static final String COUNT_POLICY = "\"contract-count\";q=3;w=3600";
    private static final String ORIGIN = "Origin: https://example.com";
    private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";
    private static final String EXPOSE = "Access-Control-Expose-Headers";

    protected AdapterContract() {}

    /** Returns a call to the application's root, below which {@code /contract} is. */
    protected abstract Call application();

    @Test
    protected void eachClientHasAnAllowanceOfItsOwn() {
        assertThat(newClient().get(COUNT).statuses(5)).containsExactly(200, 200, 200, 429, 429);
        assertThat(newClient().get(COUNT).send().body()).isEqualTo("ok");
    }

    @Test
    protected void requestsThatComeAtOnceAreCountedExactly() {
        Call count = newClient().get(COUNT);

        List<Integer> statuses = Parallel.run(16, number -> count.status());

        assertThat(statuses)
                .containsOnly(200, 429)
                .filteredOn(status -> status == 200)
                .hasSize(3);
    }

    @Test
    protected void aRefusalIsTheDocumentedResponse() {
        Call count = spent();

        Answer refusal = count.send();

        assertIsTheDocumentedRefusal(refusal);
        assertThat(refusal.retryAfter()).isBetween(900L, 1200L);
        assertThat(count.send().header("X-Request-Id")).isNotEqualTo(refusal.header("X-Request-Id"));
    }

    @Test
    protected void aRefusalThatCodeThrowsIsTheSameResponse() {
        Call code = newClient().get("/contract/code");
        assertThat(code.status()).isEqualTo(200);

        Answer refusal = code.send();

        assertIsTheDocumentedRefusal(refusal);
        assertThat(refusal.header("RateLimit")).isEqualTo("\"contract-code\";r=0;t=" + refusal.retryAfter());
    }

    @Test
    protected void aNavigationGetsThePageInItsLanguage() {
        Answer page =
                spent().with("Sec-Fetch-Mode: navigate", "Accept-Language: ko").send();

        assertThat(page.status()).isEqualTo(429);
        assertThat(page.header("Content-Type")).matches("(?i)text/html; ?charset=utf-8");
        assertThat(page.header("Cache-Control")).isEqualTo("no-store");
        assertThat(page.retryAfter()).isPositive();
        assertThat(page.body())
                .contains("<html lang=\"ko\"", page.header("X-Request-Id"))
                .containsPattern("\\p{IsHangul}");
    }

    @Test
    protected void quotaFieldsCountDownAndAgreeWithRetryAfter() {
        Call count = newClient().get(COUNT);

        List<Answer> answers = Stream.generate(count::send).limit(4).toList();

        assertThat(answers)
                .extracting(answer -> answer.header("RateLimit-Policy"))
                .containsOnly(COUNT_POLICY);
        assertThat(answers.get(0).header("RateLimit")).isEqualTo("\"contract-count\";r=2;t=2400");
        assertThat(answers.get(1).header("RateLimit")).isEqualTo("\"contract-count\";r=1;t=1200");
        assertThat(answers.get(2).header("RateLimit")).matches("\"contract-count\";r=0;t=\\d+");
        assertThat(answers.get(3).header("RateLimit"))
                .isEqualTo("\"contract-count\";r=0;t=" + answers.get(3).retryAfter());
    }

    @Test
    protected void anotherOriginMayReadARefusalAndTheFields() {
        Answer passed = newClient().get(COUNT).with(ORIGIN).send();
        Answer refused = spent().with(ORIGIN).send();

        assertThat(passed.header(ALLOW_ORIGIN)).isNull();
        assertThat(refused.header(ALLOW_ORIGIN)).isEqualTo("*");
        assertThat(List.of(passed.header(EXPOSE) + "", refused.header(EXPOSE) + ""))
                .allSatisfy(names -> assertThat(names.split(", ?"))
                        .containsExactlyInAnyOrder("Retry-After", "X-Request-Id", "RateLimit-Policy", "RateLimit"));
    }

    @Test
    protected void aPreflightIsNeitherCountedNorRefused() {
        Call client = newClient();
        Call preflight = client.call("OPTIONS", COUNT).with(ORIGIN, "Access-Control-Request-Method: GET");

        assertThat(preflight.statuses(4)).doesNotContain(429);
        assertThat(client.get(COUNT).statuses(4)).containsExactly(200, 200, 200, 429);
        assertThat(preflight.status()).isNotEqualTo(429);
    }

    @Test
    protected void headCountsAsGetAndItsRefusalHasNoBody() {
        Call client = newClient();
        assertThat(client.call("HEAD", COUNT).statuses(2)).containsOnly(200);
        assertThat(client.get(COUNT).statuses(2)).containsExactly(200, 429);

        Answer refusal = client.call("HEAD", COUNT).send();

        assertThat(refusal.status()).isEqualTo(429);
        assertThat(refusal.retryAfter()).isPositive();
        assertThat(refusal.body()).isEmpty();
    }

    @Test
    protected void theAddressIsTheOneThatTheTrustedProxyAdded() {
        Call call = application().get("/contract/address");
        String address = Call.newAddress();

        assertThat(call.forwardedFor(address).statuses(3)).containsExactly(200, 200, 429);
        assertThat(call.forwardedFor(Call.newAddress() + ", " + address).status())
                .isEqualTo(429);
        assertThat(call.newVisitor().status()).isEqualTo(200);
    }

    @Test
    protected void bothSpellingsOfAnApiKeyShareABucket() {
        Call call = application().get("/contract/key");
        UUID key = UUID.randomUUID();

        assertThat(call.with("Authorization: Bearer " + key).status()).isEqualTo(200);
        assertThat(call.with("X-API-Key: " + key).statuses(2)).containsExactly(200, 429);
        assertThat(call.with("X-API-Key: " + UUID.randomUUID()).status()).isEqualTo(200);
    }

    @Test
    protected void onlyFailuresCountAndThenEvenASuccessIsRefused() {
        Call client = newClient();
        Call right = client.post("/contract/login?status=200");

        assertThat(right.statuses(6)).containsOnly(200);
        assertThat(client.post("/contract/login?status=403").statuses(4)).containsExactly(403, 403, 403, 429);
        assertThat(right.status()).isEqualTo(429);
    }

    @Test
    protected void aThirdRequestIsRefusedWhileTwoRunAndPassesAfterThem() throws IOException {
        Call hold = newClient().post("/contract/hold").with("Content-Type: text/plain");

        try (Held held = new Held(hold, 3)) {
            Answer refusal = held.firstAnswer();

            assertThat(refusal.status()).isEqualTo(429);
            assertThat(refusal.header("RateLimit-Policy")).contains("q=2", "qu=\"concurrent-requests\"");
            assertThat(held.finish()).containsExactlyInAnyOrder(200, 200, 429);
        }
        awaitBothPlaces(hold);
    }

    @Test
    protected void abandonedRequestsFreeTheirPlacesOnce() throws IOException {
        Call hold = newClient().post("/contract/hold").with("Content-Type: text/plain");

        try (Held held = new Held(hold, 3)) {
            assertThat(held.firstAnswer().status()).isEqualTo(429);
        }
        awaitBothPlaces(hold);
    }

    @Test
    protected void theSettledCostReplacesTheEstimateAndMayOverdraw() {
        Call client = newClient();
        assertThat(client.get("/contract/settle?units=6").status()).isEqualTo(200);

        Answer second = client.get("/contract/settle?units=6").send();
        Answer third = client.get("/contract/settle?units=1").send();

        assertThat(second.status()).isEqualTo(200);
        assertThat(third.status()).isEqualTo(429);
        // Twelve of ten units are spent, and one comes back each hour.
        assertThat(third.retryAfter()).isBetween(3 * 3600L - 300, 3 * 3600L);
    }

    private Call newClient() {
        return application().with("X-Client: " + UUID.randomUUID());
    }

    private Call spent() {
        Call count = newClient().get(COUNT);
        assertThat(count.statuses(3)).containsOnly(200);
        return count;
    }

    /** A place is freed once its response is complete, which the client may learn first. */
    private static void awaitBothPlaces(Call hold) {
        Patience.until(
                () -> {
                    try (Held held = new Held(hold, 3)) {
                        assertThat(held.firstAnswer().status()).isEqualTo(429);
                        return held.finish().stream()
                                        .filter(status -> status == 200)
                                        .count()
                                == 2;
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                () -> "The two places did not come back");
    }

    private static void assertIsTheDocumentedRefusal(Answer refusal) {
        String id = refusal.header("X-Request-Id");
        assertThat(refusal.status()).isEqualTo(429);
        assertThat(id).matches("req_[0-7][0-9a-hjkmnp-tv-z]{25}");
        assertThat(refusal.header("Content-Type")).matches("(?i)application/json; ?charset=utf-8");
        assertThat(refusal.header("Cache-Control")).isEqualTo("no-store");
        assertThat(refusal.body())
                .isEqualTo("{\"ok\":false,\"error\":{\"code\":\"rate_limited\",\"message\":"
                        + "\"Too many requests. Please slow down.\"},\"request_id\":\"" + id + "\"}");
    }

    /** Requests that lack the last byte of their bodies, so that each one that passes stays in its handler. */
    private static final class Held implements AutoCloseable {
        private final List<Socket> sockets = new ArrayList<>();
        private final List<CompletableFuture<Answer>> answers;

        Held(Call call, int count) throws IOException {
            for (int i = 0; i < count; i++) {
                sockets.add(call.with("Content-Length: 2").unmeasuredBody("a").open());
            }
            answers = Parallel.start(count, number -> {
                try {
                    return Answer.readHead(sockets.get(number));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }

        Answer firstAnswer() {
            return (Answer) CompletableFuture.anyOf(answers.toArray(CompletableFuture<?>[]::new))
                    .join();
        }

        List<Integer> finish() throws IOException {
            for (int i = 0; i < sockets.size(); i++) {
                if (!answers.get(i).isDone()) {
                    sockets.get(i).getOutputStream().write('b');
                }
            }
            return Parallel.join(answers).stream().map(Answer::status).toList();
        }

        @Override
        public void close() throws IOException {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }
}
