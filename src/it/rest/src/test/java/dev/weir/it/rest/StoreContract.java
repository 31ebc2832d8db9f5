package dev.weir.it.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.kit.AdapterContract;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every host, and on either store. It ends by stopping the application, whose limiter has to stop too. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class StoreContract {
    Application application;

    abstract Application start();

    @BeforeAll
    void startApplication() {
        application = start();
    }

    @AfterAll
    void theLimiterStopsWithTheApplication() {
        try (Application stopping = application) {
            assertThat(stopping.root().post("/controls/watch-stop").send().body())
                    .isEqualTo("1");
            stopping.child().stop();
            assertThat(stopping.child().log()).contains("Limiters left: 0");
        }
    }

    @Nested
    class ThroughPaths extends AdapterContract {
        @Override
        protected Call application() {
            return application.root();
        }
    }

    @Nested
    class ThroughTheAnnotation extends AdapterContract {
        @Override
        protected Call application() {
            return Call.to(URI.create("http://127.0.0.1:" + application.port() + "/annotated"));
        }
    }

    @Test
    void theReadmesFourthCallIsRefused() {
        assertThat(application.newVisitor().get("/quotes").statuses(4)).containsExactly(200, 200, 200, 429);
    }

    @Test
    void aPathThatNothingServesIsLimited() {
        assertThat(application.newVisitor().get("/nothing/here").statuses(3)).containsExactly(404, 404, 429);
        assertThat(application.newVisitor().post("/f/contact").statuses(4)).containsExactly(404, 404, 404, 429);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/shop/door/", "/shop/%64oor", "/shop;a=b/door;c", "/shop/x/../door", "/shop/door.json"})
    void noSpellingOfAPathBuysANewAllowance(String spelling) {
        Call visitor = application.newVisitor();
        assertThat(visitor.get("/shop/door").status()).isEqualTo(200);
        assertThat(visitor.get(spelling).status()).isEqualTo(429);
    }

    @Test
    void thePrincipalAndItsClaimsAreThoseThatAFilterHasSet() {
        String team = UUID.randomUUID().toString();
        String ann = "Authorization: Token ann@" + team;
        String bob = "Authorization: Token bob@" + team;

        assertThat(application.newVisitor().get("/shop/user").with(ann).statuses(2))
                .containsOnly(200);
        assertThat(application.newVisitor().get("/shop/user").with(ann).status())
                .isEqualTo(429);
        assertThat(application.newVisitor().get("/shop/user").with(bob).status())
                .isEqualTo(200);
        assertThat(application.newVisitor().get("/shop/team").with(ann).statuses(2))
                .containsOnly(200);
        assertThat(application.newVisitor().get("/shop/team").with(bob).status())
                .isEqualTo(429);
    }

    @Test
    void aSubResourceHasItsOwnLimitsOrElseItsLocators() {
        String basket = "/shop/baskets/" + UUID.randomUUID();

        assertThat(application.newVisitor().get(basket).statuses(2)).containsOnly(200);
        assertThat(application.newVisitor().get(basket).status()).isEqualTo(429);
        assertThat(application.newVisitor().get(basket + "/own").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void fieldsAreWrittenOnceAndNoMarkLeaves() {
        Answer marked = application.newVisitor().post("/logins/failed").send();

        assertThat(marked.headers().get("RateLimit")).hasSize(1);
        assertThat(marked.headers().get("Access-Control-Expose-Headers")).hasSize(1);
        assertThat(marked.headers().keySet()).noneMatch(name -> name.matches("(?i)weir.*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"unmapped", "mapped", "redirect", "page", "failed"})
    void aLoginWithNoEvidenceOfSuccessCounts(String ending) {
        assertThat(application.newVisitor().post("/logins/" + ending).passesOf(4))
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "succeeded", "resumed"})
    void aLoginWithEvidenceOfSuccessIsGivenBack(String ending) {
        assertThat(application.newVisitor().post("/logins/" + ending).passesOf(4))
                .isEqualTo(4);
    }

    @Test
    void aSignInIsASuccessUnlessTheUserIsTurnedAwayOrMarked() {
        String ann = "Authorization: Token ann@home";

        assertThat(application.newVisitor().post("/logins/redirect").with(ann).statuses(4))
                .containsOnly(303);
        assertThat(application.newVisitor().post("/logins/forbidden").with(ann).passesOf(4))
                .isEqualTo(2);
        assertThat(application.newVisitor().post("/logins/failed").with(ann).passesOf(4))
                .isEqualTo(2);
    }

    @Test
    void aChallengeCountsOnlyIfCredentialsWereOffered() {
        Call login = application.newVisitor().get("/logins");

        for (int round = 0; round < 4; round++) {
            assertThat(login.status()).isEqualTo(401);
            assertThat(login.with("Authorization: Token ann@home").status()).isEqualTo(200);
        }
        assertThat(login.with("Authorization: Token guess").statuses(3)).containsExactly(401, 401, 429);
    }

    @Test
    void aPlaceIsFreeByTheTimeItsResponseHasArrived() {
        assertThat(application.newVisitor().get("/reports/quick").statuses(50)).containsOnly(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slow", "streamed", "suspended", "events"})
    void aPlaceIsKeptUntilItsResponseIsComplete(String kind) throws IOException {
        Call visitor = application.newVisitor();

        try (Job job = new Job(visitor, "/reports/" + kind)) {
            assertStaysTaken(visitor);
            assertThat(job.finish().status()).isEqualTo(200);
        }
        assertComesFreeOnce(visitor);
    }

    @Test
    void aClientThatHangsUpKeepsItsPlaceWhileItsHandlerRuns() throws IOException {
        Call visitor = application.newVisitor();

        try (Job job = new Job(visitor, "/reports/slow")) {
            job.hangUp();
            assertStaysTaken(visitor);
        }
        assertComesFreeOnce(visitor);
    }

    @Test
    void anAbandonedStreamOfEventsFreesItsPlace() throws IOException {
        Call visitor = application.newVisitor();

        try (Job job = new Job(visitor, "/reports/events")) {
            job.hangUp();
            assertComesFreeOnce(visitor);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"failing", "broken"})
    void aFailedResponseFreesItsPlace(String kind) throws IOException {
        Call visitor = application.newVisitor();

        try (Socket socket = visitor.get("/reports/" + kind).open()) {
            assertThat(Answer.readHead(socket).status()).isIn(200, 500);
            assertComesFreeOnce(visitor);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"search", "export"})
    void aCostIsSettledWithTheResponseOrWhileItStreams(String resource) {
        assertThat(application.newVisitor().get("/shop/" + resource).statuses(3))
                .containsExactly(200, 200, 429);
    }

    @Test
    void aChunkedBodyCostsTheBytesThatWereRead() {
        Call upload = application.newVisitor().post("/shop/upload");

        assertThat(chunked(upload, 30).send().body()).isEqualTo("30");
        assertThat(upload.body("x").send().header("RateLimit")).contains("r=69;");
    }

    @Test
    void aBodyThatOutgrowsTheAllowanceIsCutOff() {
        Answer refusal =
                chunked(application.newVisitor().post("/shop/upload"), 300).sendForHead();

        assertThat(refusal.status()).isIn(413, 429);
        assertThat(refusal.header("X-Request-Id")).startsWith("req_");
    }

    static Call chunked(Call call, int bytes) {
        return call.with("Transfer-Encoding: chunked", "Content-Type: text/plain")
                .unmeasuredBody(Integer.toHexString(bytes) + "\r\n" + "x".repeat(bytes) + "\r\n0\r\n\r\n");
    }

    private static void assertStaysTaken(Call visitor) {
        await().during(Duration.ofMillis(300))
                .atMost(Job.PATIENCE)
                .until(() -> visitor.get("/reports/quick").status() == 429);
    }

    /** A place that was freed twice would let a second request in. */
    private static void assertComesFreeOnce(Call visitor) throws IOException {
        await().atMost(Job.PATIENCE).until(() -> visitor.get("/reports/quick").status() == 200);
        try (Job next = new Job(visitor, "/reports/slow")) {
            assertThat(visitor.get("/reports/quick").status()).isEqualTo(429);
            assertThat(next.finish().status()).isEqualTo(200);
        }
    }
}
