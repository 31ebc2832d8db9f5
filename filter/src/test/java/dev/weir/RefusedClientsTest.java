package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.kit.Parallel;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Resolver;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusedClientsTest extends ApiTest {
    private static final String KEY = "wk_7c1e55d0a2b84f3a9f3a";

    @Test
    void everyNodeListsWhomAnyHasRefused() {
        start(rule("2/1h"));
        refuse(VISITOR, 5);
        refuse("203.0.113.9", 2);
        check("203.0.113.10");
        clock.advance(Duration.ofMinutes(10));

        for (RateLimiter node : nodes) {
            assertThat(node.refused())
                    .extracting(
                            RefusedClient::rule,
                            RefusedClient::client,
                            RefusedClient::count,
                            client -> client.retryAfter().toMinutes(),
                            RefusedClient::banned)
                    .containsExactly(
                            tuple("calls", VISITOR, 5L, 20L, false), tuple("calls", "203.0.113.9", 2L, 20L, false));
        }
    }

    @Test
    void aClientLeavesTheListAfterItsWaitAndIsForgottenAfterAnHour() {
        start(rule("1/10m"));
        refuse(VISITOR, 1);

        clock.advance(Duration.ofMinutes(10));
        assertThat(node().refused()).isEmpty();
        assertThat(node().findRefused(VISITOR))
                .extracting(RefusedClient::retryAfter)
                .containsExactly(Duration.ZERO);

        clock.advance(Duration.ofMinutes(50));
        assertThat(node().findRefused(VISITOR)).isEmpty();
    }

    @Test
    void theFirstAndTheLastRequestIdsOutlastAFlood() {
        start(rule("1/1h"));
        refuse(VISITOR, 200);
        refuse("203.0.113.9", 200);

        for (RateLimiter node : nodes) {
            for (int refusal : List.of(0, 199)) {
                assertThat(node.findRefused(heard.get(refusal).requestId()))
                        .extracting(RefusedClient::client)
                        .containsExactly(VISITOR);
            }
            assertThat(node.findRefused("req_01k7v2c9t3e8m5q4x6z0a1b2c3")).isEmpty();
        }
    }

    @Test
    void aClientFoundByItsIdHasTheCountOfAllNodes() {
        start(rule("1/1h"));
        refuse(VISITOR, 6);

        assertThat(node().findRefused(heard.get(0).requestId()))
                .extracting(RefusedClient::count)
                .containsExactly(6L);
    }

    @Test
    void aMaskedClientIsUnblockedFromANodeThatNeverSawIt() {
        start(rule("1/1h").key("api-key").option("ban", "1d"));
        RateLimiter first = nodes.get(0);
        RateLimiter last = nodes.get(nodes.size() - 1);
        first.check("calls", KEY);
        first.check("calls", KEY);

        RefusedClient client = last.findRefused(KEY).get(0);
        assertThat(client.client()).isEqualTo("****9f3a");
        assertThat(client.banned()).isTrue();
        assertThat(client.retryAfter()).isEqualTo(Duration.ofDays(1));

        assertThat(last.unblock(client.id())).isTrue();

        assertThat(last.refused()).isEmpty();
        assertThat(last.unblock(client.id())).isFalse();
        assertThat(passes(KEY)).isEqualTo(1);
        assertThat(last.refused()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "api-key, abc, ****",
        "header:X-Token, 0123456789, ****89",
        "ip + api-key, 198.51.100.7 + 0123456789, 198.51.100.7 + ****89",
        "ip + api-key, 0123456789, ****89",
        "principal, alice, alice",
        "ip, 'a\u0007b', a\\u0007b"
    })
    void whatMayBeASecretIsMasked(String key, String given, String shown) {
        start(rule("1/1h").key(key));
        refuse(given, 1);

        assertThat(node().findRefused(given)).extracting(RefusedClient::client).containsExactly(shown);
    }

    @Test
    void aCustomerIsFoundByItsApiKey() {
        start(builder -> builder.rule(rule("1/1h").key("resolver:plans")).resolver(new Resolver() {
            @Override
            public String name() {
                return "plans";
            }

            @Override
            public Optional<String> identify(ClientRequest request) {
                return request.apiKey().filter(KEY::equals).map(key -> "customer-42");
            }
        }));
        refuse("customer-42", 1);

        assertThat(node().findRefused(KEY)).extracting(RefusedClient::client).containsExactly("****42");
    }

    @Test
    void aFloodGuardIsLiftedButNotWhatAllVisitorsShare() {
        start(builder -> builder.set("ratelimit.forms.flood-guard", "1/1h").set("ratelimit.forms.whole-form", "2/1h"));
        node().checkForm("contact", VISITOR);
        node().checkForm("contact", VISITOR);

        assertThat(node().unblock(node().refused().get(0).id())).isTrue();
        assertThat(nodes.get(0).refused()).isEmpty();
        assertThat(node().checkForm("contact", VISITOR).allowed()).isTrue();

        node().checkForm("contact", "203.0.113.9");
        node().unblock(node().refused().get(0).id());
        assertThat(node().peekForm("contact", "203.0.113.9").allowed()).isFalse();
    }

    @Test
    void aResetOrAnotherLimitTakesAClientOffTheList() {
        start(rule("1/1h"));
        refuse(VISITOR, 2);
        refuse("203.0.113.9", 2);
        RateLimiter node = node();

        node.reset("calls", VISITOR);
        assertThat(node.refused()).extracting(RefusedClient::client).containsExactly("203.0.113.9");

        node.resetAll();
        assertThat(node.refused()).isEmpty();

        refuse(VISITOR, 2);
        node.setRulesEverywhere(rule("2/1h"));
        assertThat(node.refused()).isEmpty();
    }

    @Test
    void aDryRunIsListed() {
        start(rule("1/1h").option("dry-run", "true"));
        IntStream.range(0, 3).forEach(i -> assertThat(check(VISITOR).allowed()).isTrue());

        assertThat(node().refused())
                .extracting(RefusedClient::dryRun, RefusedClient::count)
                .containsExactly(tuple(true, 2L));
    }

    @Test
    void theListIsBoundedAndKeepsWhoIsStillAtIt() {
        start(rule("1/1h"));
        RateLimiter node = node();
        node.check("calls", VISITOR);
        for (int i = 0; i < 1500; i++) {
            clock.advance(Duration.ofMillis(1));
            for (String key : List.of(VISITOR, "client-" + i, "client-" + i)) {
                node.check("calls", key);
            }
        }

        List<RefusedClient> refused = node().refused();
        assertThat(refused).hasSizeBetween(900, 1024);
        assertThat(refused.get(0).count()).isEqualTo(1500);
    }

    @Test
    void aFloodOfNewClientsDoesNotPushOutOneThatWasJustRefused() {
        start(rule("1/1h"));
        refuse(VISITOR, 2);

        Parallel.run(16, 6000, i -> nodes.get(0).check("calls", "client-" + i / 2));

        assertThat(node().findRefused(VISITOR)).extracting(RefusedClient::count).containsExactly(2L);
    }

    @Test
    void refusalsFromManyThreadsAreAllCounted() {
        start(rule("1/1h"));
        refuse(VISITOR, 2);

        Parallel.run(16, 2000, i -> check(VISITOR));

        assertThat(node().refused()).extracting(RefusedClient::count).containsExactly(2002L);
    }

    @Test
    void offListsNobody() {
        start(builder -> builder.rule(rule("1/1h")).set("ratelimit.refusals", "off"));
        refuse(VISITOR, 2);

        assertThat(node().refused()).isEmpty();
        assertThat(node().findRefused(heard.get(0).requestId())).isEmpty();
    }

    @Test
    void aKeyInPlaceOfAnIdIsRefusedAndNotQuoted() {
        start(rule("1/1h"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> node().unblock(KEY))
                .withMessageNotContaining(KEY);
    }

    private void refuse(String key, int times) {
        passes(key);
        IntStream.range(1, times).forEach(i -> check(key));
    }
}
