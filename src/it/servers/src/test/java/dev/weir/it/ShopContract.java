package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.harness.App;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the filter and the annotation do in one application, whatever the server and the store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ShopContract {
    private App shop;
    private Call visitor;

    abstract App deployShop() throws IOException;

    @BeforeAll
    void deploy() throws IOException {
        shop = deployShop();
    }

    @AfterAll
    void undeploy() throws IOException {
        shop.close();
    }

    @BeforeEach
    void arrive() {
        visitor = shop.visitor();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/page/one",
                "/later",
                "/api/orders/open",
                "/api/orders/strict",
                "/api/interface",
                "/api/superclass/inherited",
                "/api/superclass/overridden",
                "/api/locator/own",
                "/api/locator/inherited",
                "/api/locator/proxy",
                "/api/cdi",
                "/api/async/suspended",
                "/api/async/stage",
                "/api/orders/twice"
            })
    void admitsTwoRequestsOfEachVisitor(String path) {
        Answer first = visitor.get(path).send();
        assertThat(first.body()).isEqualTo("ok");
        assertThat(first.header("RateLimit")).containsOnlyOnce(";r=").contains(";r=1;");

        assertThat(visitor.get(path).statuses(2)).containsExactly(200, 429);
        assertThat(shop.visitor().get(path).statuses(1)).containsExactly(200);
    }

    @Test
    void aClassCoversItsMethodsTogetherUnlessTheyHaveTheirOwn() {
        assertThat(visitor.get("/api/orders/open").statuses(1)).containsExactly(200);
        assertThat(visitor.get("/api/orders/closed").statuses(2)).containsExactly(200, 429);
        assertThat(visitor.get("/api/orders/own").statuses(4)).containsExactly(200, 200, 200, 429);
    }

    @Test
    void anOverridingMethodHasTheOverriddenOnesLimit() {
        assertThat(visitor.get("/api/superclass/overridden").send().header("RateLimit-Policy"))
                .endsWith(";q=2;w=86400");
    }

    @Test
    void repeatedAnnotationsAreChargedTogetherOrNotAtAll() {
        String both = "/api/orders/both";
        assertThat(visitor.with("X-Tenant: a").get(both).statuses(4)).containsExactly(200, 429, 429, 429);
        assertThat(Stream.of("b", "c", "d")
                        .map(tenant ->
                                visitor.with("X-Tenant: " + tenant).get(both).status()))
                .containsExactly(200, 200, 429);
    }

    @Test
    void filterAndAnnotationShareARulesBucket() {
        assertThat(visitor.get("/page/one").statuses(1)).containsExactly(200);
        assertThat(visitor.get("/api/orders/shared").statuses(2)).containsExactly(200, 429);
        assertThat(visitor.get("/page/one").statuses(1)).containsExactly(429);
    }

    @Test
    void filterAndAnnotationShareAFormFromTheCdiProvider() {
        assertThat(visitor.post("/f/contact").form("").statuses(1)).containsExactly(200);
        assertThat(visitor.post("/api/orders/forms/contact-alias").form("").statuses(2))
                .containsExactly(200, 429);
        assertThat(visitor.post("/f/contact").form("").statuses(1)).containsExactly(429);
        assertThat(visitor.post("/f/unknown").form("").statuses(4)).containsOnly(200);
    }

    @ParameterizedTest
    @CsvSource({"application/json, rate_limited", "text/html, Slow down"})
    void filterAndAnnotationSendTheSameRefusal(String accept, String text) {
        Call caller = visitor.with("Accept: " + accept).with("Origin: https://app.example");
        caller.get("/page/one").statuses(2);

        Answer filter = caller.get("/page/one").send();
        Answer annotation = caller.get("/api/orders/shared").send();

        assertThat(filter.body()).contains(text, filter.header("X-Request-Id"));
        assertThat(filter.retryAfter()).isBetween(1700L, 1800L);
        assertThat(describe(annotation)).isEqualTo(describe(filter));
    }

    /** Leaves out what differs between any two refusals: the request id and the seconds to wait. */
    private static String describe(Answer refusal) {
        Stream<String> headers = Stream.of(
                        "Retry-After",
                        "X-Request-Id",
                        "Cache-Control",
                        "RateLimit",
                        "RateLimit-Policy",
                        "Access-Control-Allow-Origin",
                        "Access-Control-Expose-Headers")
                .map(name -> name + ": " + refusal.header(name));
        String type = refusal.header("Content-Type").replace(" ", "").toLowerCase(Locale.ROOT);
        return Stream.concat(headers, Stream.of(type, "status " + refusal.status(), refusal.body()))
                .collect(Collectors.joining("\n"))
                .replaceAll("req_\\w+|\\b1[78]\\d\\d\\b", "_");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/f/contact", "/api/orders/upload"})
    void refusesWithoutReadingTheBody(String path) {
        visitor.post(path).form("a=b").statuses(2);
        Call withheld = visitor.post(path).with("Content-Type: text/plain", "Content-Length: 1000000");
        assertThat(withheld.sendForHead().status()).isEqualTo(429);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/f/contact;a=b", "/f/%63ontact", "/f/x/../contact", "/api/orders/forms/%63ontact;a=b"})
    void anotherSpellingOfThePathBuysNothing(String path) {
        visitor.post("/f/contact").form("").statuses(2);
        assertThat(visitor.post(path).form("").statuses(1)).containsExactly(429);
    }

    @Test
    void aRedirectCarriesNoQuota() {
        Answer redirect = visitor.get("/page/one?redirect=yes").send();
        assertThat(redirect.status()).isEqualTo(302);
        assertThat(redirect.header("RateLimit")).isNull();
    }

    @Test
    void eachPrincipalGetsItsPlansLimit() {
        String usage = "/api/accounts/usage";
        assertThat(visitor.with("X-User: pro-ann").get(usage).statuses(3)).containsOnly(200);
        assertThat(shop.visitor().with("X-User: pro-ann").get(usage).statuses(2))
                .containsExactly(200, 429);
        assertThat(visitor.with("X-User: free-bob").get(usage).statuses(3)).containsExactly(200, 200, 429);
        assertThat(visitor.get(usage).statuses(2)).containsExactly(200, 429);
    }

    @Test
    void aLimitByAddressComesBeforeAuthentication() {
        assertThat(visitor.with("X-User: impostor").get("/api/orders/open").statuses(3))
                .containsExactly(403, 403, 429);
    }

    @Test
    void aLoginIsLimitedByAddressAndByAccount() {
        String login = "/api/accounts/login";
        assertThat(Stream.of("a", "b", "c", "d")
                        .map(account ->
                                visitor.post(login).form("account=" + account).status()))
                .containsExactly(200, 200, 200, 429);

        assertThat(shop.visitor().post(login).form("account=a").statuses(1)).containsExactly(200);
        Answer refusal = shop.visitor().post(login).form("account=a").send();
        assertThat(refusal.status()).isEqualTo(429);
        assertThat(refusal.body()).contains("rate_limited");
        assertThat(refusal.header("RateLimit")).matches("\"account\";r=0;t=\\d+");
    }

    @Test
    void theLimiterCanBeInjected() {
        assertThat(visitor.get("/api/cdi/injected").statuses(3)).containsExactly(200, 200, 429);
    }

    @Test
    void onlyFailuresOfAnAsyncResourceCount() {
        assertThat(visitor.get("/api/async/failures/200").statuses(4)).containsOnly(200);
        assertThat(visitor.get("/api/async/failures/404").statuses(3)).containsExactly(404, 404, 429);
    }

    @Test
    void aResourceCanMarkARedirectAsASuccessOrAFailure() {
        String login = "/api/accounts/redirecting-login";
        assertThat(visitor.post(login).form("password=right").statuses(4)).containsOnly(303);
        assertThat(visitor.post(login).form("password=wrong").statuses(3)).containsExactly(303, 303, 429);
    }

    @Test
    void theServersOwnClientRepeatsARefusedCall() {
        assertThat(visitor.get("/api/relay").send().body()).isEqualTo("first second");
    }
}
