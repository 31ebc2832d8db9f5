package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An application that passes on the quota fields of a service behind it. */
class RelayedFieldsTest extends HttpTest {
    private static final String REMAINING = "X-RateLimit-Remaining";
    private static final String RULE = """
            ratelimit.headers = x-ratelimit
            ratelimit.rule.data.path = /data
            ratelimit.rule.data.limit = 10/1m
            """;

    @ParameterizedTest
    @CsvSource({"set, 4999, 9", "add, 4999, 9", "int, 4999, 9", "set, 3, 3", "add, 3, 3"})
    void theClientGetsOneValueNoHigherThanOurs(String how, int relayed, String sent) throws Exception {
        Site site = deploy(RULE);
        site.app = (request, response) -> {
            switch (how) {
                case "set" -> response.setHeader("x-ratelimit-remaining", String.valueOf(relayed));
                case "add" -> response.addHeader(REMAINING, String.valueOf(relayed));
                default -> response.addIntHeader(REMAINING, relayed);
            }
        };

        assertThat(site.get("/data").send().headers().get(REMAINING)).containsExactly(sent);
    }

    @Test
    void aRedirectKeepsTheApplicationsOwnAndHasNoneOfOurs() throws Exception {
        Site site = deploy(RULE);
        site.app = (request, response) -> {
            response.setHeader(REMAINING, "3");
            response.sendRedirect("elsewhere");
        };

        Answer answer = site.get("/data").send();

        assertThat(answer.fields()).containsExactly(REMAINING + ": 3");
    }
}
