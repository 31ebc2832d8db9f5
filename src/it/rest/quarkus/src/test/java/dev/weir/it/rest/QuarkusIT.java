package dev.weir.it.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Runs in the module of each of Quarkus's Jakarta REST runtimes. */
class QuarkusIT {
    @Nested
    class InProcess extends HostContract {
        @Override
        Launcher launcher() {
            return Quarkus.USUAL;
        }

        @Override
        Application start() {
            return Application.start(launcher(), Application.SETTINGS + """
                    ratelimit.rule.drain.path = /drain
                    ratelimit.rule.drain.limit = 100/100h
                    ratelimit.rule.drain.cost = content-bytes
                    """);
        }

        @Test
        void guessesAreRefusedBeforeQuarkusChecksThem() {
            Call vault = application.newVisitor().post("/vault");

            assertThat(vault.with(Basic.header("ann", "right")).statuses(3)).containsOnly(302);
            assertThat(vault.with(Basic.header("ann", "wrong")).statuses(3)).containsExactly(401, 401, 429);
            assertThat(vault.with(Basic.header("ann", "right")).status()).isEqualTo(429);
        }

        @Test
        void aFormLoginCountsOnlyWrongPasswordsAlsoForOneWhoIsSignedIn() {
            Call login = application.newVisitor().post("/j_security_check");
            Call right = login.form("j_username=ann&j_password=right");
            String session = "Cookie: " + right.send().header("Set-Cookie").split(";", 2)[0];

            assertThat(right.statuses(3)).containsOnly(302);
            assertThat(login.with(session)
                            .form("j_username=bob&j_password=wrong")
                            .statuses(3))
                    .containsExactly(302, 302, 429);
        }

        @Test
        void aPathRuleByPrincipalWaitsUntilQuarkusHasAuthenticated() {
            Call account = application.root().get("/shop/account");

            assertThat(account.newVisitor().with(Basic.header("ann", "right")).statuses(2))
                    .containsOnly(200);
            assertThat(account.newVisitor().with(Basic.header("ann", "right")).status())
                    .isEqualTo(429);
            assertThat(account.newVisitor().with(Basic.header("bob", "right")).status())
                    .isEqualTo(200);
        }

        @Test
        void aBeanIsAnExtensionAndIsNotCalledOnAnEventLoop() {
            Call plans = application.newVisitor().get("/loop/plans").with("X-Customer: " + UUID.randomUUID());

            assertThat(plans.statuses(4)).containsExactly(200, 200, 200, 429);
        }

        @Test
        void aRefusalThatARouteThrowsIsAnswered() {
            Call thrown = application.root().get("/thrown").with("X-Client: " + UUID.randomUUID());

            assertThat(thrown.statuses(2)).containsExactly(200, 429);
        }

        @Test
        void aBodyThatARouteReadsIsMeasuredAndCutOff() {
            Call drain = application.newVisitor().post("/drain");
            assertThat(chunked(drain, 30).status()).isEqualTo(200);
            assertThat(drain.body("x").send().header("RateLimit")).contains("r=69;");

            Answer refusal = drain.with("Transfer-Encoding: chunked")
                    .unmeasuredBody("100\r\n" + "x".repeat(256) + "\r\n")
                    .sendForHead();

            assertThat(refusal.status()).isIn(413, 429);
        }

        @Test
        void aBodyForAMethodOnTheLoopIsMeasuredAndCutOff() {
            Call upload = application.newVisitor().post("/loop/upload");

            assertThat(chunked(upload, 30).send().body()).isEqualTo("30");
            assertThat(chunked(upload, 80).sendForHead().status()).isIn(413, 429);
        }
    }

    @Nested
    class InACluster extends StoreContract {
        @Override
        Application start() {
            return Application.start(Quarkus.USUAL, Application.SETTINGS + Application.cluster(Ports.free()));
        }
    }

    /** A request that waits for the frozen peer would, on the only event loop, hold up every other. */
    @Test
    void neitherADecisionNorAnEndingBlocksTheEventLoop() throws IOException {
        List<Integer> ports = Ports.free(2);
        try (Application peer = member(ports.get(0), ports.get(1));
                Application node = member(ports.get(1), ports.get(0))) {
            Call shared = node.newVisitor().get("/quotes");
            assertThat(shared.status()).isEqualTo(200);
            try (Job job = new Job(node.newVisitor(), "/loop/job")) {
                peer.child().pause();
                assertThat(job.finish().status()).isEqualTo(200);
            }

            List<CompletableFuture<Integer>> waiting = Parallel.start(
                    2,
                    number -> node.newVisitor()
                            .get(number == 0 ? "/shop/door" : "/loop/limited")
                            .status());

            await().during(Duration.ofSeconds(1))
                    .atMost(Job.PATIENCE)
                    .until(() -> node.root().get("/ping").status() == 200);
            assertThat(waiting).noneMatch(CompletableFuture::isDone);
            peer.child().resume();
            assertThat(Parallel.join(waiting)).containsOnly(200);
        }
    }

    private static Application member(int own, int other) {
        return Application.start(Quarkus.USUAL, Application.SETTINGS + Application.cluster(own, other));
    }
}
