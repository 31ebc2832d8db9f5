package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotaFieldsTest extends HttpTest {
    private static final String SEARCH = """
            ratelimit.rule.search.path = /search
            ratelimit.rule.search.limit = 3/1m
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            draft-11    | RateLimit: "search";r=2;t=40 & RateLimit-Policy: "search";q=3;w=60 | RateLimit: "search";r=0;t=20 & RateLimit-Policy: "search";q=3;w=60
            draft-12    | RateLimit: "search";a=2;w=40 & RateLimit-Policy: "search";q=3;w=60 | RateLimit: "search";a=0;w=20 & RateLimit-Policy: "search";q=3;w=60
            draft-6     | RateLimit-Limit: 3 & RateLimit-Policy: 3;w=60 & RateLimit-Remaining: 2 & RateLimit-Reset: 40 | RateLimit-Limit: 3 & RateLimit-Policy: 3;w=60 & RateLimit-Remaining: 0 & RateLimit-Reset: 20
            x-ratelimit | X-RateLimit-Limit: 3 & X-RateLimit-Remaining: 2 & X-RateLimit-Reset: 4000000040 | X-RateLimit-Limit: 3 & X-RateLimit-Remaining: 0 & X-RateLimit-Reset: 4000000020
            none        | '' | ''
            """)
    void eachDialectOnAPassAndOnARefusal(String dialect, String passed, String refused) throws Exception {
        clock.set(Instant.ofEpochSecond(4_000_000_000L));
        Call search = deploy(SEARCH + "ratelimit.headers = " + dialect).get("/search");

        assertThat(String.join(" & ", search.send().fields())).isEqualTo(passed);
        search.statuses(2);
        Answer refusal = search.send();
        assertThat(String.join(" & ", refusal.fields())).isEqualTo(refused);
        assertThat(refusal.header("Retry-After")).isEqualTo("20");
    }

    @Test
    void eachLimitIsAnItemAndTheSummaryIsTheLeastAtTheSlowestPace() throws Exception {
        Call search = deploy(SEARCH + """
                ratelimit.rule.search.limit = 3/10s, 10/1h
                ratelimit.headers = draft-6, X-RateLimit
                """).get("/search");
        Call itemized =
                deploy(SEARCH + "ratelimit.rule.search.limit = 3/10s, 10/1h").get("/search");

        Answer summary = search.send();
        assertThat(summary.header("RateLimit-Remaining"))
                .isEqualTo("2")
                .isEqualTo(summary.header("X-RateLimit-Remaining"));
        assertThat(summary.header("RateLimit-Reset")).isEqualTo("720");
        assertThat(itemized.send().fields())
                .containsExactly(
                        "RateLimit: \"search-10s\";r=2;t=7, \"search-1h\";r=9;t=3240",
                        "RateLimit-Policy: \"search-10s\";q=3;w=10, \"search-1h\";q=10;w=3600");
    }

    @Test
    void aRefusalListsOnlyTheLimitsThatRefused() throws Exception {
        Call search = deploy(SEARCH + "ratelimit.rule.search.limit = 1/10s, 1/1m, 10/1h")
                .get("/search");
        search.send();

        Answer refusal = search.send();

        assertThat(refusal.header("RateLimit")).isEqualTo("\"search-10s\";r=0;t=10, \"search-1m\";r=0;t=60");
        assertThat(refusal.header("Retry-After")).isEqualTo("60");
    }

    @Test
    void aClientThatSpendsWhatTheSummarySaysIsNeverRefused() throws Exception {
        Call post = deploy("ratelimit.forms.disclose-policy = true\nratelimit.headers = draft-6")
                .post("/f/contact");

        for (int i = 0; i < 40; i++) {
            Answer answer = post.send();
            assertThat(answer.status()).isEqualTo(200);
            if (answer.header("RateLimit-Remaining").equals("0")) {
                waitSeconds(Long.parseLong(answer.header("RateLimit-Reset")));
            }
        }
    }

    @Test
    void aCostChangesWhatRemainsAndDraft12StatesIt() throws Exception {
        String costly = SEARCH + "ratelimit.rule.search.limit = 10/10s\nratelimit.rule.search.cost = 3\n";

        assertThat(deploy(costly).get("/search").send().header("RateLimit")).isEqualTo("\"search\";r=7;t=7");
        assertThat(deploy(costly + "ratelimit.headers = draft-12")
                        .get("/search")
                        .send()
                        .header("RateLimit"))
                .isEqualTo("\"search\";a=7;w=7;c=3");
    }

    @Test
    void everyDialectCountsWhatRemainsInQuotaUnits() throws Exception {
        Answer answer = deploy(
                        SEARCH
                                + "ratelimit.rule.search.limit = 100/1m\nratelimit.rule.search.cost = 25\nratelimit.headers = draft-6, x-ratelimit")
                .get("/search")
                .send();

        assertThat(Stream.of("RateLimit-Remaining", "X-RateLimit-Remaining", "RateLimit-Reset")
                        .map(answer::header))
                .containsExactly("75", "75", "45");
    }

    @Test
    void aRefusalKeepsThePolicyAndListsOnlyWhatRefused() throws Exception {
        Call search =
                deploy(SEARCH + "ratelimit.rule.search.limit = 1/10s, 9/1h").get("/search");
        Answer passed = search.send();
        Answer refused = search.send();

        assertThat(refused.header("RateLimit-Policy")).isEqualTo(passed.header("RateLimit-Policy"));
        assertThat(refused.header("RateLimit")).isEqualTo("\"search-10s\";r=0;t=10");
    }

    @Test
    void aMonthlyQuotaAndAConcurrentLimitHaveTheirOwnItems() throws Exception {
        clock.set(Instant.parse("2027-01-31T23:00:00Z"));
        Answer answer = deploy(
                        SEARCH
                                + "ratelimit.rule.search.limit = 9/month\nratelimit.rule.search.concurrent = 2\nratelimit.store.database = none")
                .get("/search")
                .send();

        assertThat(answer.header("RateLimit-Policy"))
                .isEqualTo("\"search\";q=9;w=2592000, \"search-concurrent\";q=2;qu=\"concurrent-requests\"");
        assertThat(answer.header("RateLimit")).isEqualTo("\"search\";r=8;t=3600, \"search-concurrent\";r=1");
    }

    @Test
    void theLargestQuotaIsStillAStructuredField() throws Exception {
        Site site = deploy(SEARCH + "ratelimit.rule.search.limit = 30000000000000000/366d");

        assertThat(site.get("/search").send().header("RateLimit-Policy")).contains("q=999999999999999;");
    }

    @Test
    void thePartitionKeyNeedsASecretAndTellsClientsApart() throws Exception {
        Call search = deploy(SEARCH + """
                ratelimit.rule.search.key = header:X-User
                ratelimit.partition-secret = 0123456789abcdef
                """).get("/search");

        String policy = search.send().header("RateLimit-Policy");

        assertThat(policy).matches("\"search\";q=3;w=60;pk=:[A-Za-z0-9+/]{16}:");
        assertThat(search.send().header("RateLimit")).endsWith(policy.substring(policy.indexOf(";pk=")));
        assertThat(search.from("198.51.100.8").send().header("RateLimit-Policy"))
                .isNotEqualTo(policy);
        assertThat(search.with("X-User: " + Site.CLIENT).send().header("RateLimit-Policy"))
                .isNotEqualTo(policy);
    }

    @Test
    void submissionsKeepAFormsSettingsPrivateAndReadsDescribeTheirOwnLimit() throws Exception {
        Site site = deploy("ratelimit.headers = draft-11, x-ratelimit");

        for (int i = 0; i < 4; i++) {
            assertThat(site.post("/f/contact").send().fields()).isEmpty();
        }
        assertThat(site.get("/f/contact/schema").send().header("RateLimit-Policy"))
                .isEqualTo("\"schema\";q=60;w=60");
        assertThat(site.get("/f/contact/frame").send().header("RateLimit")).isEqualTo("\"frame\";r=59;t=59");
    }

    @Test
    void disclosureNeverListsGuardsOrTheWholeForm() throws Exception {
        Site site = deploy("ratelimit.forms.disclose-policy = true\nratelimit.form.raffle = custom 2/1h cap 1/1m");

        assertThat(site.post("/f/raffle").send().header("RateLimit-Policy"))
                .isEqualTo("\"form\";q=2;w=3600, \"across-forms\";q=30;w=60");
        Answer capped = site.post("/f/raffle").from("198.51.100.8").send();
        assertThat(capped.header("Retry-After")).isEqualTo("60");
        assertThat(capped.fields()).isEmpty();
    }

    @Test
    void everyKindOfRuleCanTurnItsFieldsOff() throws Exception {
        Site site = deploy(SEARCH + """
                ratelimit.rule.search.headers = off
                ratelimit.forms.headers = off
                ratelimit.api.path = /api/*
                ratelimit.api.headers = off
                """);

        for (String path : List.of("/search", "/f/contact/schema", "/api/items")) {
            assertThat(site.get(path).send().fields()).isEmpty();
        }
        assertThat(site.get("/search").statuses(3)).containsExactly(200, 200, 429);
    }

    @ParameterizedTest
    @CsvSource({
        "sendRedirect, 302, false", "seeOther, 303, false", "notModified, 304, false", "bodyThenMoved, 301, false",
        "asyncRedirect, 302, false", "redirectUndone, 200, true", "sendError, 404, true", "errorPage, 418, true",
        "reset, 200, true", "flush, 200, true", "async, 202, true"
    })
    void fieldsAreOnEveryResponseButA3xx(String behaviour, int status, boolean present) throws Exception {
        Site site = deploy(SEARCH);
        site.app = (request, response) -> {
            switch (request.getDispatcherType() == DispatcherType.ERROR ? "flush" : behaviour) {
                case "sendRedirect" -> response.sendRedirect("thanks");
                case "seeOther", "notModified" -> response.setStatus(status);
                case "bodyThenMoved" -> {
                    response.getWriter().print("moved");
                    response.setStatus(301);
                }
                case "asyncRedirect", "async" -> {
                    AsyncContext async = request.startAsync();
                    async.start(() -> {
                        ((HttpServletResponse) async.getResponse()).setStatus(status);
                        async.complete();
                    });
                }
                case "redirectUndone" -> {
                    response.setStatus(302);
                    response.setStatus(200);
                }
                case "sendError", "errorPage" -> response.sendError(status);
                case "reset" -> response.reset();
                default -> response.flushBuffer();
            }
        };

        Answer answer = site.get("/search").send();

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.fields()).hasSize(present ? 2 : 0);
        assertThat(answer.body().equals("moved")).isEqualTo(status == 301);
    }
}
