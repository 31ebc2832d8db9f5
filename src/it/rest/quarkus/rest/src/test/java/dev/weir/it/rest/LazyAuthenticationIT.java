package dev.weir.it.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Call;
import java.net.URI;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** An application below a root path, with no Hazelcast, that authenticates only on demand. */
class LazyAuthenticationIT {
    private static Application application;
    private static Call root;

    @BeforeAll
    static void start() {
        application = Application.launch(Quarkus.VARIANT, Application.SETTINGS);
        application.child().awaitLine("Listening on");
        root = Call.to(URI.create("http://127.0.0.1:" + application.port() + "/app"));
    }

    @AfterAll
    static void stop() {
        application.close();
    }

    @Test
    void aRuleByPrincipalHasTheRequestAuthenticated() {
        Call account = root.get("/shop/account").with(Basic.header("ann", "right"));

        assertThat(account.newVisitor().statuses(2)).containsOnly(200);
        assertThat(account.newVisitor().status()).isEqualTo(429);
    }

    @Test
    void anAnnotationByPrincipalHasTheRequestAuthenticated() {
        Call user = root.get("/shop/user").with(Basic.header("ann", "right"));

        assertThat(user.newVisitor().statuses(2)).containsOnly(200);
        assertThat(user.newVisitor().status()).isEqualTo(429);
    }

    @Test
    void anyOtherRuleLeavesCredentialsUnchecked() {
        Call door = root.newVisitor().get("/shop/door").with(Basic.header("ann", "wrong"));

        assertThat(door.statuses(2)).containsExactly(200, 429);
    }

    @Test
    void aChallengeCountsOnlyIfCredentialsWereOffered() {
        Call vault = root.newVisitor().post("/vault");

        assertThat(vault.statuses(3)).containsOnly(401);
        assertThat(vault.with(Basic.header("ann", "wrong")).statuses(3)).containsExactly(401, 401, 429);
    }

    @Test
    void registeringTheFeatureByHandDoesNoHarm() {
        assertThat(application.child().log()).contains("registered by hand");
        assertThat(root.newVisitor().get("/quotes").statuses(4)).containsExactly(200, 200, 200, 429);
    }

    @Test
    void theLimiterIsAmongTheReadinessChecks() {
        assertThat(root.get("/q/health/ready").send().body())
                .containsIgnoringWhitespaces("\"name\":\"weir\",\"status\":\"UP\"")
                .containsIgnoringWhitespaces("\"degraded\":false");
    }

    @Test
    void aMethodStaysOnTheEventLoop() {
        Call limited = root.newVisitor().get("/loop/limited");

        assertThat(limited.send().body()).isEqualTo("loop");
        assertThat(limited.statuses(2)).containsExactly(200, 429);
    }
}
