package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two places. One is held throughout, so that freeing the other twice would show. */
class ConcurrentRequestsTest extends BothStoresTest {
    private final BlockingQueue<AsyncContext> pending = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> over = new CompletableFuture<>();
    private Site site;
    private Call report;
    private Socket held;
    private AsyncContext holder;

    @BeforeEach
    void holdOnePlace() throws Exception {
        site = deploy("ratelimit.rule.reports.path = /report\nratelimit.rule.reports.concurrent = 2");
        report = site.get("/report");
        site.app = (request, response) -> pending.add(request.startAsync());
        held = report.open();
        await().until(() -> !pending.isEmpty());
        holder = pending.remove();
    }

    @AfterEach
    void letGo() throws Exception {
        over.complete(null);
        holder.complete();
        held.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"returns", "throws", "error page", "completes", "completes at once", "dispatches"})
    void theNextRequestFindsThePlaceFree(String how) throws Exception {
        site.app = (request, response) -> {
            if (request.getDispatcherType() != DispatcherType.REQUEST) {
                return;
            }
            switch (how) {
                case "throws" -> throw new ServletException("As intended");
                case "error page" -> response.sendError(Site.WITH_ERROR_PAGE);
                case "completes" -> {
                    AsyncContext async = request.startAsync();
                    async.start(async::complete);
                }
                case "completes at once" -> request.startAsync().complete();
                case "dispatches" -> request.startAsync().dispatch();
                default -> response.getWriter().print("ok");
            }
        };

        assertThat(report.statuses(6)).doesNotContain(429);
        assertOnePlaceIsFree();
    }

    @ParameterizedTest
    @ValueSource(strings = {"length", "length of text", "close", "redirect", "no content"})
    void aCompleteResponseFreesItsPlaceThoughItsHandlerRunsOn(String how) throws Exception {
        site.app = (request, response) -> {
            switch (how) {
                case "length" -> {
                    response.setContentLength(2);
                    response.getOutputStream().write(new byte[2]);
                }
                case "length of text" -> {
                    response.setHeader("Content-Length", "2");
                    response.getWriter().print("ok");
                }
                case "close" -> response.getWriter().close();
                case "redirect" -> response.sendRedirect("elsewhere");
                default -> {
                    response.setStatus(204);
                    response.flushBuffer();
                }
            }
            over.join();
        };

        for (int i = 0; i < 3; i++) {
            assertThat(report.sendForHead().status()).isNotEqualTo(429);
        }
        assertOnePlaceIsFree();
    }

    @Test
    void aStreamHoldsItsPlaceUntilItsClientHangsUp() throws Exception {
        int length = 64 << 20;
        site.app = (request, response) -> {
            response.setContentLength(length);
            response.getOutputStream().write(new byte[length]);
        };

        try (Socket socket = report.open()) {
            assertThat(Answer.readHead(socket).header("RateLimit-Policy")).contains("qu=\"concurrent-requests\"");
            assertThat(report.sendForHead().status()).isEqualTo(429);
        }

        awaitFreePlace();
    }

    @Test
    void aTimeOutFreesItsPlace() throws Exception {
        site.app = (request, response) -> request.startAsync().setTimeout(100);

        assertThat(report.status()).isEqualTo(500);

        awaitFreePlace();
    }

    @Test
    void aRequestThatGoesAsynchronousPastTheWrapperKeepsItsPlace() throws Exception {
        site.app = (request, response) ->
                pending.add(((HttpServletRequest) ((HttpServletRequestWrapper) request).getRequest()).startAsync());

        assertOnePlaceIsTakenBy(report);
    }

    @Test
    void manyClientsNeverExceedIt() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        site.app = (request, response) -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            LockSupport.parkNanos(1_000_000);
            running.decrementAndGet();
        };

        List<Integer> statuses = Parallel.run(16, 200, i -> report.status());

        assertThat(statuses).containsOnly(200, 429);
        assertThat(most).hasValue(1);
    }

    private void awaitFreePlace() throws Exception {
        site.app = (request, response) -> {};
        await().until(() -> report.status() == 200);
        assertOnePlaceIsFree();
    }

    private void assertOnePlaceIsFree() throws Exception {
        site.app = (request, response) -> pending.add(request.startAsync());
        assertOnePlaceIsTakenBy(report);
    }

    private void assertOnePlaceIsTakenBy(Call call) throws Exception {
        try (Socket socket = call.open()) {
            await().until(() -> !pending.isEmpty());
            assertThat(call.sendForHead().status()).isEqualTo(429);
            pending.remove().complete();
            assertThat(Answer.readHead(socket).status()).isEqualTo(200);
        }
        site.app = (request, response) -> {};
        await().until(() -> call.status() == 200);
    }
}
