package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorsTest extends HttpTest {
    private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";
    private static final String CREDENTIALS = "Access-Control-Allow-Credentials";
    private static final String EXPOSE = "Access-Control-Expose-Headers";
    private static final String OURS = "Retry-After, X-Request-Id, RateLimit-Policy, RateLimit";
    private static final String RULE = """
            ratelimit.rule.data.path = /data
            ratelimit.rule.data.limit = 1/1m
            """;

    @Test
    void onlyARefusalGetsAGrantAndByDefaultAnyOriginMayReadIt() throws Exception {
        Call data = deploy(RULE).get("/data").with("Origin: https://example.com");

        Answer passed = data.send();
        Answer refused = data.send();

        assertThat(passed.header(ALLOW_ORIGIN)).isNull();
        assertThat(passed.header(EXPOSE)).isEqualTo(OURS);
        assertThat(refused.header(ALLOW_ORIGIN)).isEqualTo("*");
        assertThat(refused.header(CREDENTIALS)).isNull();
        assertThat(refused.header(EXPOSE)).isEqualTo(OURS);
    }

    @ParameterizedTest
    @CsvSource({
        "https://example.com, true", "http://localhost:3000, true", "http://example.com, false",
        "https://example.com.test, false", "https://example.com:8443, false", "null, false"
    })
    void aListedOriginIsEchoedWithCredentials(String origin, boolean granted) throws Exception {
        Site site = deploy(RULE + "ratelimit.cors.origins = HTTPS://Example.com:443/, http://localhost:3000");

        Answer refused = refusal(site, origin);

        assertThat(refused.header(ALLOW_ORIGIN)).isEqualTo(granted ? origin : null);
        assertThat(refused.header(CREDENTIALS)).isEqualTo(granted ? "true" : null);
        assertThat(refused.header("Vary")).isEqualTo("Origin");
    }

    @Test
    void aPredicateDecidesAndItsFailureGrantsNothing() throws Exception {
        Site site = deploy(
                RULE,
                builder -> builder.corsOrigins(origin -> origin.substring(8).endsWith(".example.com")));

        assertThat(refusal(site, "https://a.example.com").header(ALLOW_ORIGIN)).isEqualTo("https://a.example.com");
        assertThat(refusal(site, "https://example.org").header(ALLOW_ORIGIN)).isNull();
        assertThat(refusal(site, "null").header(ALLOW_ORIGIN)).isNull();
        assertThat(log.containing("CORS predicate failed")).hasSize(1);
    }

    @Test
    void offLeavesCorsToTheApplication() throws Exception {
        Site site = deploy(RULE + "ratelimit.cors.origins = off");
        site.app = (request, response) -> response.setHeader(EXPOSE, "ETag");

        assertThat(site.get("/data").send().header(EXPOSE)).isEqualTo("ETag");
        assertThat(refusal(site, "https://example.com").headers()).doesNotContainKeys(ALLOW_ORIGIN, EXPOSE);
    }

    @Test
    void whatAnEarlierFilterSetIsKept() throws Exception {
        Site site = deploy(RULE);
        site.inFront = (request, response, chain) -> {
            ((HttpServletResponse) response).setHeader(ALLOW_ORIGIN, "https://example.com");
            ((HttpServletResponse) response).addHeader(EXPOSE, "ETag");
            ((HttpServletResponse) response).addHeader(EXPOSE, "Link");
            chain.doFilter(request, response);
        };

        assertThat(site.get("/data").send().header(EXPOSE)).isEqualTo("ETag, Link, " + OURS);
        Answer refused = refusal(site, "https://example.com");
        assertThat(refused.header(ALLOW_ORIGIN)).isEqualTo("https://example.com");
        assertThat(refused.header(EXPOSE)).isEqualTo("ETag, Link, " + OURS);
    }

    @Test
    void varyNamesOriginOnce() throws Exception {
        Site site = deploy(RULE + "ratelimit.cors.origins = https://example.com");
        site.inFront = (request, response, chain) -> {
            ((HttpServletResponse) response).setHeader("Vary", "Accept, origin");
            chain.doFilter(request, response);
        };

        assertThat(refusal(site, "https://example.com").header("Vary")).isEqualTo("Accept, origin");
    }

    @Test
    void whatTheApplicationExposesLaterIsMergedWithTheFieldsInUse() throws Exception {
        Site site = deploy(RULE + "ratelimit.headers = x-ratelimit");
        site.app = (request, response) -> {
            response.setHeader(EXPOSE.toLowerCase(Locale.ROOT), "ETag,retry-after");
            response.addHeader(EXPOSE, "Link");
        };

        assertThat(site.get("/data").send().header(EXPOSE).split(", "))
                .containsExactlyInAnyOrder(
                        "ETag",
                        "Link",
                        "retry-after",
                        "X-Request-Id",
                        "X-RateLimit-Limit",
                        "X-RateLimit-Remaining",
                        "X-RateLimit-Reset");
    }

    @Test
    void aPreflightIsNeverCountedOrRefusedButAPlainOptionsIs() throws Exception {
        Call options = deploy(RULE).call("OPTIONS", "/data").with("Origin: https://example.com");
        Call preflight = options.with("Access-Control-Request-Method: POST");

        assertThat(preflight.statuses(3)).containsOnly(200);
        assertThat(options.statuses(2)).containsExactly(200, 429);
        assertThat(preflight.status()).isEqualTo(200);
    }

    @Test
    void anOptionsWithABodyIsNoPreflight() throws Exception {
        Call options = deploy(RULE)
                .call("OPTIONS", "/data")
                .with("Origin: https://example.com", "Access-Control-Request-Method: POST");

        assertThat(options.body("work").statuses(2)).containsExactly(200, 429);
        assertThat(options.with("Transfer-Encoding: chunked")
                        .unmeasuredBody("0\r\n\r\n")
                        .status())
                .isEqualTo(429);
        assertThat(options.body("").status()).isEqualTo(200);
    }

    private static Answer refusal(Site site, String origin) {
        site.get("/data").send();
        Answer answer = site.get("/data").with("Origin: " + origin).send();
        assertThat(answer.status()).isEqualTo(429);
        return answer;
    }
}
