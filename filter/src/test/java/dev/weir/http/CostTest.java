package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.RateLimitFilter;
import dev.weir.kit.Answer;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.CostFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostTest extends BothStoresTest {
    private Site site;

    @BeforeEach
    void deployRecipe() throws Exception {
        site = deploy(Docs.recipe("Weigh requests"), builder -> builder.costFunction(new Rows()));
    }

    @Test
    void aFixedWeightIsChargedWhole() {
        assertThat(site.get("/export").passesOf(5)).isEqualTo(4);
        assertThat(site.get("/export").send().header("Retry-After")).isEqualTo("900");
    }

    @Test
    void aComputedCostWaitsOnlyForWhatItLacks() {
        assertThat(site.get("/report?a=%zz&rows=9%30").status()).isEqualTo(200);
        assertThat(site.get("/report?rows=5900").status()).isEqualTo(200);
        assertThat(site.get("/report?rows=510").send().header("Retry-After")).isEqualTo("5");
        assertThat(site.get("/report?rows=10").status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "1e9", "many"})
    void aCostThatCannotBeWorkedOutIsABadRequest(String rows) {
        assertThat(site.get("/report?rows=" + rows).status()).isEqualTo(400);

        assertThat(site.served).hasValue(0);
        assertThat(site.limiter().peek("report", Site.CLIENT).remaining()).isEqualTo(6000);
    }

    @Test
    void bytesAreCountedByTheAnnouncedLength() {
        Answer answer = site.post("/upload").with("Content-Length: 60000000").send();

        assertThat(answer.fields())
                .containsExactly(
                        "RateLimit: \"upload\";r=40000000;t=1440",
                        "RateLimit-Policy: \"upload\";q=100000000;qu=\"content-bytes\";w=3600");
        assertThat(site.post("/upload").with("Content-Length: 50000000").send().header("Retry-After"))
                .isEqualTo("360");
        assertThat(site.post("/upload").with("Content-Length: 40000000").status())
                .isEqualTo(200);
        assertThat(site.post("/upload").status()).isEqualTo(200);
    }

    @Test
    void theSettledCostReplacesTheEstimate() {
        site.app = (request, response) -> RateLimitFilter.settle(request, 10);

        assertThat(site.get("/export").status()).isEqualTo(200);
        assertThat(site.limiter().peek("export", Site.CLIENT).remaining()).isEqualTo(90);
    }

    @Test
    void aCostThatIsKnownOnlyAfterTheResponseMayOverdraw() {
        site.app = (request, response) -> {
            response.getWriter().close();
            RateLimitFilter.settle(request, 150);
        };

        assertThat(site.get("/export").status()).isEqualTo(200);

        // 50 are owed and 25 needed, and one comes back every 36 seconds.
        await().until(() -> site.limiter().peek("export", Site.CLIENT).remaining() == 0);
        assertThat(site.get("/export").send().retryAfter()).isEqualTo(75 * 36);
    }

    @Test
    void aCostThatCanNeverFitGetsA413WithNoRetryAfterAndSpendsNothing() {
        Answer answer = site.post("/upload").with("Content-Length: 100000001").send();

        assertThat(answer.status()).isEqualTo(413);
        assertThat(answer.body()).contains("\"too_costly\"");
        assertThat(answer.header("Retry-After")).isNull();
        assertThat(site.get("/report?rows=" + Long.MAX_VALUE).status()).isEqualTo(413);
        assertThat(site.post("/upload").with("Content-Length: 100000000").status())
                .isEqualTo(200);
    }

    public static final class Rows implements CostFunction {
        @Override
        public String name() {
            return "rows";
        }

        @Override
        public long cost(ClientRequest request) {
            return request.queryParameter("rows").map(Long::parseLong).orElse(100L);
        }
    }
}
