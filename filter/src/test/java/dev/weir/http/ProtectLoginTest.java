package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.Decision;
import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page's rule allows five failures in 15 minutes. */
class ProtectLoginTest extends BothStoresTest {
    private final BlockingQueue<AsyncContext> pending = new LinkedBlockingQueue<>();
    private final AtomicInteger ended = new AtomicInteger();

    @Test
    void onlyFailuresCount() throws Exception {
        Site site = login("");

        assertThat(site.post("/login?200").statuses(8)).containsOnly(200);
        assertThat(site.post("/login?500").statuses(2)).containsOnly(500);
        assertThat(site.post("/login?401").passesOf(7)).isEqualTo(3);
        assertThat(site.post("/login?200").status()).isEqualTo(429);
        assertThat(site.get("/login?200").status()).isEqualTo(200);
    }

    @Test
    void aSuccessBetweenGuessesGivesBackOnlyItself() throws Exception {
        Site site = login("");

        assertThat(site.post("/login?401").passesOf(4)).isEqualTo(4);
        assertThat(site.post("/login?200").statuses(3)).containsOnly(200);
        assertThat(site.post("/login?401").passesOf(4)).isEqualTo(1);
    }

    @Test
    void failureStatusesAreChosenAndAnExceptionIsA500() throws Exception {
        Site site = login("ratelimit.rule.login.failure-statuses = 403, 500-599");
        assertThat(site.post("/login?401").statuses(6)).containsOnly(401);
        assertThat(site.post("/login?403").statuses(3)).containsOnly(403);

        site.app = (request, response) -> {
            throw new ServletException("No such user");
        };

        assertThat(site.post("/login").statuses(3)).containsExactly(500, 500, 429);
    }

    @Test
    void aFailureThatWasSentStillCountsWhenTheConnectionThenBreaks() throws Exception {
        Site site = login("");
        site.app = (request, response) -> {
            response.setStatus(401);
            response.flushBuffer();
            throw new IOException("Broken pipe");
        };

        assertThat(site.post("/login").statuses(6)).containsExactly(401, 401, 401, 401, 401, 429);
    }

    @Test
    void aLoginThatRedirectsEitherWayMarksItsSuccesses() throws Exception {
        Site site = login("");
        site.app = (request, response) -> {
            boolean passwordIsRight = request.getQueryString().equals("right");
            if (passwordIsRight) {
                RateLimitFilter.markSucceeded(request);
            }
            response.sendRedirect(passwordIsRight ? "home" : "login?failed");
        };

        assertThat(site.post("/login?right").statuses(7)).containsOnly(302);
        assertThat(site.post("/login?wrong").passesOf(7)).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"throws", "error page", "sent error", "times out", "redirects", "form again", "late mark"})
    void aWrongPasswordCountsHoweverItIsAnswered(String how) throws Exception {
        Site site = login("");
        site.app = (request, response) -> {
            if (request.getDispatcherType() == DispatcherType.ERROR) {
                response.setStatus(how.equals("error page") ? 401 : 200);
                return;
            }
            switch (how) {
                case "throws" -> request.login("ada", "wrong");
                case "error page" -> throw new SecurityException("Wrong password");
                case "sent error" -> response.sendError(Site.WITH_ERROR_PAGE);
                case "times out" -> request.startAsync().setTimeout(100);
                case "redirects" -> response.sendRedirect("login?failed");
                case "form again" -> response.setContentType("text/html");
                default -> {
                    RateLimitFilter.markSucceeded(request);
                    response.getWriter().close();
                    RateLimitFilter.markFailed(request);
                }
            }
        };

        assertThat(site.post("/login").passesOf(8)).isEqualTo(5);
    }

    @Test
    void theChosenStatusesAreThoseThatAnErrorPageLeaves() throws Exception {
        Site site = login("ratelimit.rule.login.failure-statuses = 401");
        site.app = (request, response) -> {
            if (request.getDispatcherType() != DispatcherType.ERROR) {
                throw request.getQueryString() == null ? new SecurityException() : new IllegalStateException();
            }
            response.setStatus(401);
        };

        assertThat(site.post("/login?with-no-page").statuses(7)).containsOnly(500);
        await().until(() -> left(site) == 5);
        assertThat(site.post("/login").statuses(6)).containsExactly(401, 401, 401, 401, 401, 429);
    }

    @Test
    void aChallengeIsNoFailureUnlessItAnswersAGuess() throws Exception {
        Site site = login("");
        site.app = (request, response) -> {
            if (!"Basic right".equals(request.getHeader("Authorization"))) {
                response.setHeader("WWW-Authenticate", "Basic realm=\"shop\"");
                response.sendError(401);
            }
        };

        for (int i = 0; i < 8; i++) {
            assertThat(site.post("/login").status()).isEqualTo(401);
            assertThat(site.post("/login").with("Authorization: Basic right").status())
                    .isEqualTo(200);
        }
        assertThat(site.post("/login").with("Authorization: Basic wrong").passesOf(7))
                .isEqualTo(5);
    }

    @Test
    void sixRightPasswordsAtOnceStartNoBan() throws Exception {
        Site site = holding("ratelimit.rule.login.ban = 1h");
        List<CompletableFuture<Integer>> five =
                Parallel.start(5, i -> site.post("/login").status());
        await().until(() -> pending.size() == 5);

        assertThat(site.post("/login").send().retryAfter()).isEqualTo(1);
        pending.forEach(async -> answer(async, 200));

        assertThat(Parallel.join(five)).containsOnly(200);
        await().until(() -> left(site) == 5);
        site.app = (request, response) -> {};
        assertThat(site.post("/login").statuses(2)).containsOnly(200);
    }

    @Test
    void slowSuccessesAmongManyQuickOnesStartNoBan() throws Exception {
        Site site = holding("ratelimit.rule.login.ban = 1h");
        List<CompletableFuture<Integer>> slow =
                Parallel.start(3, i -> site.post("/login").status());
        await().until(() -> pending.size() == 3);
        site.app = (request, response) -> {};

        for (int i = 0; i < 150; i++) {
            clock.advance(Duration.ofMillis(1));
            assertThat(site.post("/login").status()).isEqualTo(200);
        }
        pending.forEach(async -> answer(async, 200));

        assertThat(Parallel.join(slow)).containsOnly(200);
        await().until(() -> left(site) == 5);
    }

    @Test
    void aSuccessThatEndsAfterAResetAddsNoAllowance() throws Exception {
        Site site = holding("");
        List<CompletableFuture<Integer>> slow =
                Parallel.start(2, i -> site.post("/login").status());
        await().until(() -> pending.size() == 2);
        site.limiter().resetAll();
        site.app = (request, response) -> response.setStatus(401);
        assertThat(site.post("/login").statuses(3)).containsOnly(401);

        pending.forEach(async -> answer(async, 200));

        assertThat(Parallel.join(slow)).containsOnly(200);
        assertThat(site.post("/login").passesOf(4)).isEqualTo(2);
    }

    @Test
    void anAccountIsProtectedFromManyAddresses() throws Exception {
        Site site = deploy(Docs.recipe("Count by account"));
        site.app = (request, response) -> {
            boolean passwordIsRight = request.getParameter("password").equals("right");
            RateLimiter limiter = RateLimitFilter.limiter(request.getServletContext());
            String account = request.getParameter("user").toLowerCase(Locale.ROOT);
            Decision attempt = limiter.check("account", account).orThrow();
            if (passwordIsRight) {
                attempt.giveBack();
            }
        };
        Call login = site.post("/login").with("Content-Type: application/x-www-form-urlencoded");

        assertThat(login.body("user=ada&password=right").statuses(12)).containsOnly(200);
        assertThat(IntStream.range(0, 12)
                        .filter(i -> login.body("user=Ada" + "+".repeat(i % 2) + "&password=x")
                                        .from("203.0.113." + i)
                                        .status()
                                == 200))
                .hasSize(10);
        assertThat(login.body("user=bob&password=x").status()).isEqualTo(200);
    }

    @Test
    void anAsynchronousLoginIsJudgedByItsFinalStatus() throws Exception {
        Site site = login("");
        site.app = (request, response) -> {
            // The first round only dispatches, so that the charge has to last into a second.
            AsyncContext async = request.startAsync();
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                async.dispatch();
            } else {
                async.start(() -> answer(async, Integer.parseInt(request.getQueryString())));
            }
        };

        assertThat(site.post("/login?401").statuses(2)).containsOnly(401);
        assertThat(site.post("/login?200").statuses(3)).containsOnly(200);

        await().until(() -> left(site) == 3);
        assertThat(site.post("/login?401").passesOf(5)).isEqualTo(3);
    }

    @Test
    void parallelGuessesCannotOvershoot() throws Exception {
        Site site = holding("");

        List<CompletableFuture<Integer>> guesses =
                Parallel.start(24, i -> site.post("/login").status());
        await().until(() -> guesses.stream().filter(Future::isDone).count() + pending.size() == 24);
        pending.forEach(async -> answer(async, 401));

        assertThat(Parallel.join(guesses)).filteredOn(status -> status != 429).hasSize(5);
        assertThat(left(site)).isZero();
    }

    @Test
    void aSlowSuccessAddsNoAllowance() throws Exception {
        Site site = holding("");
        List<CompletableFuture<Integer>> slow =
                Parallel.start(3, i -> site.post("/login").status());
        await().until(() -> pending.size() == 3);
        waitSeconds(15 * 60);
        site.app = (request, response) -> response.setStatus(401);
        // The clock has leapt past the leases, which their nodes renew in real time.
        await().atMost(Duration.ofMinutes(1)).until(() -> left(site) == 2);
        assertThat(site.post("/login").passesOf(6)).isEqualTo(2);

        pending.forEach(async -> answer(async, 200));

        assertThat(Parallel.join(slow)).containsOnly(200);
        await().until(() -> ended.get() == 3);
        assertThat(site.post("/login").passesOf(6)).isEqualTo(3);
    }

    @Test
    void aBanOutlastsTheLimitOnEveryNodeAndTriesDoNotProlongIt() throws Exception {
        Site site = deploy(Docs.recipe("Protect a login") + Docs.recipe("Ban a client"));
        site.app = (request, response) -> response.setStatus(401);
        Call guess = site.post("/login");
        assertThat(guess.statuses(5)).containsOnly(401);

        assertThat(guess.send().header("Retry-After")).isEqualTo("3600");
        waitSeconds(3599);
        assertThat(guess.send().header("Retry-After")).isEqualTo("1");
        assertThat(guess.send().header("Retry-After")).isEqualTo("1");
        assertThat(guess.from("198.51.100.8").status()).isEqualTo(401);
        waitSeconds(1);
        assertThat(guess.passesOf(6)).isEqualTo(5);
    }

    /** The query is the status to answer with. */
    private Site login(String more) throws Exception {
        Site site = deploy(Docs.recipe("Protect a login") + more);
        site.app = (request, response) -> response.setStatus(Integer.parseInt(request.getQueryString()));
        return site;
    }

    /** Logins stay pending until the test answers them. */
    private Site holding(String more) throws Exception {
        Site site = login(more);
        site.app = (request, response) -> {
            AsyncContext async = request.startAsync();
            async.addListener(new EndCounter());
            pending.add(async);
        };
        return site;
    }

    private static void answer(AsyncContext async, int status) {
        ((HttpServletResponse) async.getResponse()).setStatus(status);
        async.complete();
    }

    private static long left(Site site) {
        return site.limiter().peek("login", Site.CLIENT).remaining();
    }

    /** Added after the filter's own listener, so any give-back is over when it counts. */
    private final class EndCounter implements AsyncListener {
        @Override
        public void onComplete(AsyncEvent event) {
            ended.incrementAndGet();
        }

        @Override
        public void onTimeout(AsyncEvent event) {}

        @Override
        public void onError(AsyncEvent event) {}

        @Override
        public void onStartAsync(AsyncEvent event) {}
    }
}
