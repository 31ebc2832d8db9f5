package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.harness.App;
import dev.weir.it.harness.Visitor;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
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
    private Visitor visitor;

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
        visitor = new Visitor();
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
        HttpResponse<String> first = visitor.get(shop.uri(path));
        assertThat(first.body()).isEqualTo("ok");
        assertThat(first.headers().allValues("RateLimit"))
                .singleElement()
                .asString()
                .containsOnlyOnce(";r=")
                .contains(";r=1;");

        assertThat(visitor.gets(2, shop.uri(path))).containsExactly(200, 429);
        assertThat(new Visitor().gets(1, shop.uri(path))).containsExactly(200);
    }

    @Test
    void aClassCoversItsMethodsTogetherUnlessTheyHaveTheirOwn() {
        assertThat(visitor.gets(1, shop.uri("/api/orders/open"))).containsExactly(200);
        assertThat(visitor.gets(2, shop.uri("/api/orders/closed"))).containsExactly(200, 429);
        assertThat(visitor.gets(4, shop.uri("/api/orders/own"))).containsExactly(200, 200, 200, 429);
    }

    @Test
    void anOverridingMethodHasTheOverriddenOnesLimit() {
        assertThat(visitor.get(shop.uri("/api/superclass/overridden"))
                        .headers()
                        .firstValue("RateLimit-Policy")
                        .orElseThrow())
                .endsWith(";q=2;w=86400");
    }

    @Test
    void repeatedAnnotationsAreChargedTogetherOrNotAtAll() {
        URI both = shop.uri("/api/orders/both");
        assertThat(visitor.with("X-Tenant", "a").gets(4, both)).containsExactly(200, 429, 429, 429);
        assertThat(Stream.of("b", "c", "d")
                        .map(tenant ->
                                visitor.with("X-Tenant", tenant).get(both).statusCode()))
                .containsExactly(200, 200, 429);
    }

    @Test
    void filterAndAnnotationShareARulesBucket() {
        assertThat(visitor.gets(1, shop.uri("/page/one"))).containsExactly(200);
        assertThat(visitor.gets(2, shop.uri("/api/orders/shared"))).containsExactly(200, 429);
        assertThat(visitor.gets(1, shop.uri("/page/one"))).containsExactly(429);
    }

    @Test
    void filterAndAnnotationShareAFormFromTheCdiProvider() {
        assertThat(visitor.posts(1, shop.uri("/f/contact"), "")).containsExactly(200);
        assertThat(visitor.posts(2, shop.uri("/api/orders/forms/contact-alias"), ""))
                .containsExactly(200, 429);
        assertThat(visitor.posts(1, shop.uri("/f/contact"), "")).containsExactly(429);
        assertThat(visitor.posts(4, shop.uri("/f/unknown"), "")).containsOnly(200);
    }

    @ParameterizedTest
    @CsvSource({"application/json, rate_limited", "text/html, Slow down"})
    void filterAndAnnotationSendTheSameRefusal(String accept, String text) {
        Visitor caller = visitor.with("Accept", accept).with("Origin", "https://app.example");
        caller.gets(2, shop.uri("/page/one"));

        HttpResponse<String> filter = caller.get(shop.uri("/page/one"));
        HttpResponse<String> annotation = caller.get(shop.uri("/api/orders/shared"));

        assertThat(filter.body())
                .contains(text, filter.headers().firstValue("X-Request-Id").orElseThrow());
        assertThat(filter.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1700L, 1800L);
        assertThat(describe(annotation)).isEqualTo(describe(filter));
    }

    /** Leaves out what differs between any two refusals: the request id and the seconds to wait. */
    private static String describe(HttpResponse<String> refusal) {
        Stream<String> headers = Stream.of(
                        "Retry-After",
                        "X-Request-Id",
                        "Cache-Control",
                        "RateLimit",
                        "RateLimit-Policy",
                        "Access-Control-Allow-Origin",
                        "Access-Control-Expose-Headers")
                .map(name -> name + ": " + refusal.headers().allValues(name));
        String type = refusal.headers()
                .firstValue("Content-Type")
                .orElseThrow()
                .replace(" ", "")
                .toLowerCase(Locale.ROOT);
        return Stream.concat(headers, Stream.of(type, "status " + refusal.statusCode(), refusal.body()))
                .collect(Collectors.joining("\n"))
                .replaceAll("req_\\w+|\\b1[78]\\d\\d\\b", "_");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/f/contact", "/api/orders/upload"})
    void refusesWithoutReadingTheBody(String path) throws IOException {
        visitor.posts(2, shop.uri(path), "a=b");
        assertThat(visitor.postWithheldBody(shop.uri(path))).startsWith("HTTP/1.1 429");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/f/contact;a=b", "/f/%63ontact", "/f/x/../contact", "/api/orders/forms/%63ontact;a=b"})
    void anotherSpellingOfThePathBuysNothing(String path) {
        visitor.posts(2, shop.uri("/f/contact"), "");
        assertThat(visitor.posts(1, shop.uri(path), "")).containsExactly(429);
    }

    @Test
    void aRedirectCarriesNoQuota() {
        HttpResponse<String> redirect = visitor.get(shop.uri("/page/one?redirect=yes"));
        assertThat(redirect.statusCode()).isEqualTo(302);
        assertThat(redirect.headers().allValues("RateLimit")).isEmpty();
    }

    @Test
    void eachPrincipalGetsItsPlansLimit() {
        URI usage = shop.uri("/api/accounts/usage");
        assertThat(visitor.with("X-User", "pro-ann").gets(3, usage)).containsOnly(200);
        assertThat(new Visitor().with("X-User", "pro-ann").gets(2, usage)).containsExactly(200, 429);
        assertThat(visitor.with("X-User", "free-bob").gets(3, usage)).containsExactly(200, 200, 429);
        assertThat(visitor.gets(2, usage)).containsExactly(200, 429);
    }

    @Test
    void aLimitByAddressComesBeforeAuthentication() {
        assertThat(visitor.with("X-User", "impostor").gets(3, shop.uri("/api/orders/open")))
                .containsExactly(403, 403, 429);
    }

    @Test
    void aLoginIsLimitedByAddressAndByAccount() {
        URI login = shop.uri("/api/accounts/login");
        assertThat(Stream.of("a", "b", "c", "d")
                        .map(account ->
                                visitor.post(login, "account=" + account).statusCode()))
                .containsExactly(200, 200, 200, 429);

        assertThat(new Visitor().posts(1, login, "account=a")).containsExactly(200);
        HttpResponse<String> refusal = new Visitor().post(login, "account=a");
        assertThat(refusal.statusCode()).isEqualTo(429);
        assertThat(refusal.body()).contains("rate_limited");
        assertThat(refusal.headers().allValues("RateLimit"))
                .singleElement()
                .asString()
                .matches("\"account\";r=0;t=\\d+");
    }

    @Test
    void theLimiterCanBeInjected() {
        assertThat(visitor.gets(3, shop.uri("/api/cdi/injected"))).containsExactly(200, 200, 429);
    }

    @Test
    void onlyFailuresOfAnAsyncResourceCount() {
        assertThat(visitor.gets(4, shop.uri("/api/async/failures/200"))).containsOnly(200);
        assertThat(visitor.gets(3, shop.uri("/api/async/failures/404"))).containsExactly(404, 404, 429);
    }

    @Test
    void aResourceCanMarkARedirectAsAFailure() {
        URI login = shop.uri("/api/accounts/redirecting-login");
        assertThat(visitor.posts(4, login, "password=right")).containsOnly(303);
        assertThat(visitor.posts(3, login, "password=wrong")).containsExactly(303, 303, 429);
    }

    @Test
    void theServersOwnClientRepeatsARefusedCall() {
        assertThat(visitor.get(shop.uri("/api/relay")).body()).isEqualTo("first second");
    }
}
