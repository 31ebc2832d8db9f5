package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Refusal;
import dev.weir.spi.RefusalRenderer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemDetailsTest extends HttpTest {
    private static final String RULE =
            "ratelimit.rule.search.path = /search\nratelimit.rule.search.limit = 1/1m, 9/1h\n";
    private static final String ASKS = "Accept: application/problem+json";

    @Test
    void aClientThatAsksGetsTheDraftsTypeAndThePoliciesThatRefused() throws Exception {
        Answer answer = spent(deploy(RULE)).with(ASKS).send();

        assertThat(answer.header("Content-Type")).startsWith("application/problem+json");
        assertThat(answer.retryAfter()).isEqualTo(60);
        assertThat(answer.body())
                .isEqualTo("{\"type\":\"https://iana.org/assignments/http-problem-types#quota-exceeded\","
                        + "\"title\":\"Quota exceeded\",\"status\":429,\"detail\":\"Too many requests. Please slow down.\","
                        + "\"violated-policies\":[\"search-1m\"],\"code\":\"rate_limited\",\"request_id\":\""
                        + answer.header("X-Request-Id") + "\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            json    | */*                                           | application/json
            json    | application/json, application/problem+json    | application/problem+json
            json    | application/json, application/problem+json;q=0 | application/json
            json    | application/problem+json, text/html;q=0.5     | application/problem+json
            problem | application/json                              | application/problem+json
            problem | text/html                                     | text/html
            """)
    void theKeyAndTheAcceptHeaderChooseTheBody(String key, String accept, String type) throws Exception {
        Answer answer = spent(deploy(RULE + "ratelimit.refusal-body = " + key))
                .with("Accept: " + accept)
                .send();

        assertThat(answer.header("Content-Type")).startsWith(type);
    }

    @Test
    void aBanIsAbnormalUsageAndAFormsSettingsStayPrivate() throws Exception {
        Site site = deploy(RULE + "ratelimit.rule.search.ban = 1d");
        site.post("/f/contact").statuses(3);

        assertThat(spent(site).with(ASKS).send().body()).contains("#abnormal-usage-detected");
        assertThat(site.post("/f/contact").with(ASKS).send().body())
                .contains("#quota-exceeded", "\"violated-policies\":[]");
        assertThat(site.post("/f/" + "x".repeat(257)).with(ASKS).send().body())
                .startsWith("{\"type\":\"about:blank\",\"title\":\"Bad Request\",\"status\":400,");
    }

    @ParameterizedTest
    @CsvSource({"application/vnd.api+json, application/vnd.api+json", "'a/b\r\nSet-Cookie: x', application/json"})
    void aRendererSetsTheContentTypeOfItsBody(String given, String sent) throws Exception {
        Site site = deploy(
                RULE,
                builder -> builder.renderer(new RefusalRenderer() {
                    @Override
                    public Optional<String> json(Refusal refusal, ClientRequest request) {
                        return Optional.of("{}");
                    }

                    @Override
                    public Optional<String> contentType(Refusal refusal, ClientRequest request) {
                        return Optional.of(given);
                    }
                }));

        Answer answer = spent(site).send();

        assertThat(answer.header("Content-Type")).startsWith(sent);
        assertThat(answer.body()).isEqualTo("{}");
    }

    @ParameterizedTest
    @CsvSource({
        "0f8fad5b-d9cb-469f, true",
        "Root=1-67891233-abcdef, true",
        "<script>, false",
        "a\"b, false",
        "a b, false"
    })
    void aWellFormedIncomingIdIsReusedAndTheListenerGetsTheSame(String id, boolean reused) throws Exception {
        List<Refusal> heard = new CopyOnWriteArrayList<>();
        Site site = deploy(RULE + "ratelimit.request-id-header = X-Trace", builder -> builder.listener(heard::add));

        Answer answer = spent(site).with("X-Trace: " + id).send();

        assertThat(answer.header("X-Request-Id"))
                .matches(reused ? id : "req_\\w{26}")
                .isEqualTo(heard.get(0).requestId());
        assertThat(answer.body()).contains(heard.get(0).requestId());
        assertThat(spent(deploy(RULE))
                        .with("X-Trace: " + id, "X-Request-Id: " + id)
                        .send()
                        .header("X-Request-Id"))
                .startsWith("req_");
    }

    private static Call spent(Site site) {
        site.get("/search").send();
        return site.get("/search");
    }
}
