package dev.weir.it.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.weir.it.spring.shop.Security;
import dev.weir.it.spring.shop.ShopApplication;
import dev.weir.kit.AdapterContract;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A whole application that has added nothing but the dependency, and has no Jakarta REST API. */
class ShopIT extends AdapterContract {
    private static Boot boot;
    private static Call shop;

    @BeforeAll
    static void start() throws IOException {
        Path jar = Jar.without("shop", Jar.JERSEY, Jar.HAZELCAST, Jar.JETTY);
        Jar.addResource(jar, "ratelimit.properties", SETTINGS + PATHS + "ratelimit.rule.plain.limit = 9/1h\n");
        boot = new Boot(
                jar,
                Map.of(
                        "RATELIMIT_RULE_BY_VARIABLE_PATH",
                        "/open/variable",
                        "RATELIMIT_RULE_BY_VARIABLE_LIMIT",
                        "1/1h"));
        shop = boot.start(ShopApplication.class, "spring.profiles.active=shop,live");
    }

    @AfterAll
    static void stop() {
        boot.close();
    }

    @Override
    protected Call application() {
        return shop;
    }

    @Test
    void formsAreLimitedByDefaultAndAsConfigured() {
        assertThat(shop.newVisitor().post("/f/contact").passesOf(5)).isBetween(3L, 4L);
        assertThat(shop.newVisitor().post("/f/raffle").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void springsPropertiesOverrideTheFile() {
        assertThat(shop.newVisitor().get("/open/plain").statuses(3)).containsExactly(200, 200, 429);
    }

    @Test
    void anEnvironmentVariableIsReadOnce() {
        assertThat(shop.newVisitor().get("/open/variable").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void yamlIsReadWithItsListsBooleansPlaceholdersAndProfiles() {
        Call visitor = shop.newVisitor();

        assertThat(visitor.get("/open/search").send().fields()).isEmpty();
        assertThat(visitor.post("/open/find").statuses(2)).containsExactly(200, 429);
        assertThat(visitor.call("PUT", "/open/find").status()).isEqualTo(200);
        assertThat(visitor.get("/open/third").status()).isEqualTo(200);
    }

    @Test
    void anExtensionMayNeedTheDatabaseAndTheLimiter() {
        Call plan = shop.get("/open/plan").with("X-API-Key: gold");

        assertThat(plan.newVisitor().statuses(2)).containsOnly(200);
        assertThat(plan.newVisitor().status()).isEqualTo(429);
        assertThat(shop.post("/refill/gold").status()).isEqualTo(200);
        assertThat(plan.newVisitor().status()).isEqualTo(200);
    }

    @Test
    void theBeanIsTheLimiterOfTheServletContextAndItsRefusalsPassACatchAllHandler() {
        assertThat(shop.get("/later/ada").status()).isEqualTo(200);

        assertThat(shop.get("/through-the-context/ada").status()).isEqualTo(429);
        assertThat(shop.get("/later/ada").send().body()).contains("rate_limited");
    }

    @Test
    void actuatorShowsTheMetricsAndTheRefusals() {
        assertThat(shop.newVisitor().get("/open/plain").statuses(3)).contains(429);

        assertThat(shop.get("/actuator/metrics").send().body()).contains("\"weir.");
        assertThat(shop.get("/actuator/metrics/http.server.requests").send().body())
                .contains("\"429\"");
    }

    @Test
    void wrongPasswordsInTheFormCountAndThenEvenTheRightOneIsRefused() {
        Call visitor = shop.newVisitor();

        assertThat(login(visitor, "ada", "wrong").statuses(5)).containsExactly(302, 302, 302, 429, 429);
        assertThat(login(visitor, "ada", "right").status()).isEqualTo(429);
    }

    @Test
    void rightPasswordsInTheFormAreGivenBack() {
        assertThat(login(shop.newVisitor(), "ada", "right").statuses(8)).containsOnly(302);
    }

    @Test
    void aSessionOfOnesOwnBuysNoGuesses() {
        assertThat(login(signedIn("mallory").newVisitor(), "ada", "wrong").statuses(4))
                .containsExactly(302, 302, 302, 429);
    }

    @Test
    void basicCountsOnlyWrongPasswords() {
        Call data = shop.newVisitor().get("/basic/data");
        for (int i = 0; i < 5; i++) {
            assertThat(data.status()).isEqualTo(401);
            assertThat(data.with(basic("right")).status()).isEqualTo(200);
            assertThat(data.post("/basic/page").with(basic("right")).status()).isEqualTo(200);
        }

        assertThat(data.with(basic("wrong")).statuses(4)).containsExactly(401, 401, 401, 429);
    }

    @ParameterizedTest
    @CsvSource({"/account/orders, 2", "/account/profile, 1"})
    void usersAreCountedBehindSpringSecurity(String path, int limit) {
        Call ada = signedIn("ada").get(path);

        assertThat(ada.newVisitor().statuses(limit)).containsOnly(200);
        assertThat(ada.newVisitor().status()).isEqualTo(429);
        assertThat(signedIn("bob").get(path).send().header("RateLimit")).contains(";r=" + (limit - 1));
    }

    @Test
    void aClaimOfTheVerifiedTokenIsAKey() throws JOSEException {
        Call data = shop.get("/bearer/data");

        assertThat(data.with(bearer("ada", "north")).statuses(2)).containsOnly(200);
        assertThat(data.with(bearer("bob", "north")).newVisitor().status()).isEqualTo(429);
        assertThat(data.with(bearer("ada", "south")).status()).isEqualTo(200);
    }

    @Test
    void anAnnotationOnAClassCoversItsHandlersTogether() {
        Call visitor = shop.newVisitor();

        assertThat(visitor.get("/orders/one").statuses(2)).containsOnly(200);
        assertThat(visitor.get("/orders/two").statuses(2)).containsExactly(200, 429);
        assertThat(visitor.get("/orders/async").status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/catalog/7", "/export", "/orders/async"})
    void interfacesServletsAndAsynchronousHandlersAreChargedOnce(String path) {
        Call call = shop.newVisitor().get(path);

        Answer first = call.send();

        assertThat(first.body()).isEqualTo("ok");
        assertThat(first.header("RateLimit")).contains(";r=1;");
        assertThat(call.statuses(2)).containsExactly(200, 429);
    }

    @Test
    void pathVariablesNameKeysAndForms() {
        assertThat(shop.newVisitor().get("/orders/by-id/12").status()).isEqualTo(200);
        assertThat(shop.newVisitor().get("/orders/by-id/%312").status()).isEqualTo(429);
        assertThat(shop.get("/orders/by-id/13").status()).isEqualTo(200);
        assertThat(shop.newVisitor().post("/orders/form/raffle").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void anAsynchronousHandlerKeepsItsPlaceUntilItAnswers() {
        Call report = shop.newVisitor().get("/orders/report");

        List<CompletableFuture<Integer>> both = Parallel.start(2, number -> report.status());

        assertThat(CompletableFuture.anyOf(both.get(0), both.get(1)).join()).isEqualTo(429);
        assertThat(shop.newVisitor().post("/orders/report").status()).isEqualTo(200);
        assertThat(Parallel.join(both)).containsExactlyInAnyOrder(200, 429);
        boot.await("the place came back", () -> report.status() == 200);
    }

    @Test
    void aRefusalDoesNotWaitForTheBody() {
        Call json = shop.newVisitor().post("/orders/json").with("Content-Type: application/json");
        Call upload = shop.post("/orders/upload/inbox").with(Uploads.TYPE);
        assertThat(json.body("{}").status()).isEqualTo(200);
        assertThat(upload.body(Uploads.BODY).send().body()).isEqualTo("the file");

        assertThat(List.of(json, upload))
                .extracting(
                        call -> call.with("Content-Length: 1000").sendForHead().status())
                .containsOnly(429);
    }

    private static Call login(Call visitor, String user, String password) {
        return visitor.post("/login").form("username=" + user + "&password=" + password);
    }

    private static Call signedIn(String user) {
        String cookie = login(shop.newVisitor(), user, "right").send().header("Set-Cookie");
        return shop.with("Cookie: " + cookie.substring(0, cookie.indexOf(';')));
    }

    private static String basic(String password) {
        return "Authorization: Basic " + Base64.getEncoder().encodeToString(("ada:" + password).getBytes(UTF_8));
    }

    private static String bearer(String user, String tenant) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder().subject(user).claim("tenant", tenant).build());
        token.sign(new MACSigner(Security.TOKEN_KEY));
        return "Authorization: Bearer " + token.serialize();
    }
}
