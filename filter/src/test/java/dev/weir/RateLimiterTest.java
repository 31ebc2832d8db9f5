package dev.weir;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RateLimiterTest extends ApiTest {
    @Test
    void aQuietClientSpendsTheQuotaAtOnceAndThenGainsAUnitEachInterval() {
        start(rule("3/1m"));

        assertThat(Stream.generate(() -> check("ann").remaining()).limit(3)).containsExactly(2L, 1L, 0L);
        assertThat(check("ann").retryAfter()).isEqualTo(ofSeconds(20));
        assertThat(passes("bob")).isEqualTo(3);
        clock.advance(ofSeconds(20).minusNanos(1));
        assertThat(check("ann").retryAfter()).isEqualTo(ofSeconds(1));
        clock.advance(Duration.ofNanos(1));
        assertThat(passes("ann")).isEqualTo(1);
        clock.advance(ofDays(1));
        assertThat(passes("ann")).isEqualTo(3);
    }

    @Test
    void aRefusedRequestSpendsNoneOfItsLimits() {
        start(rule("2/1s, 3/1h"));

        assertThat(passes("ann")).isEqualTo(2);
        IntStream.range(0, 10).forEach(i -> check("ann"));
        clock.advance(ofSeconds(1));

        assertThat(passes("ann")).isEqualTo(1);
        assertThat(check("ann").retryAfter()).isEqualTo(ofSeconds(1199));
    }

    @Test
    void newNumbersStartFullAndEarlierOnesResume() {
        start(rule("2/1h"));
        assertThat(passes("ann")).isEqualTo(2);

        nodes.forEach(node -> node.setRules(rule("3/1h")));
        assertThat(passes("ann")).isEqualTo(3);
        nodes.forEach(node -> node.setRules(rule("2/1h")));
        assertThat(passes("ann")).isZero();
    }

    @Test
    void aWrongRuleLeavesTheOldOnes() {
        start(rule("2/1h"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> nodes.get(0).setRules(rule("lots")))
                .withMessageContainingAll("ratelimit.rule.calls.limit", "lots", "100/1m");
        assertThat(passes("ann")).isEqualTo(2);
    }

    @Test
    void anUnknownRuleNamesTheNearest() {
        start(rule("2/1h"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> node().check("cals", "ann"))
                .withMessageContaining("The nearest is calls");
    }

    @Test
    void everySpellingOfAnAddressIsOneKey() {
        start(rule("3/1h"));

        assertThat(Stream.of(VISITOR, "::ffff:198.51.100.7", VISITOR + ":443", "[64:ff9b::c633:6407]")
                        .map(key -> check(key).allowed()))
                .containsExactly(true, true, true, false);
    }

    @Test
    void costsAddUpExactly() {
        start(rule("1000000007/1h"));

        assertThat(node().check("calls", "ann", 1_000_000_000).remaining()).isEqualTo(7);
        assertThat(node().check("calls", "ann", 8).outcome()).isEqualTo(Outcome.LIMITED);
        assertThat(node().check("calls", "ann", 7).remaining()).isZero();
        assertThat(node().check("calls", "ann", 1).outcome()).isEqualTo(Outcome.LIMITED);
        assertThat(node().check("calls", "ann", 0).allowed()).isTrue();
    }

    @Test
    void aCostThatCanNeverFitGetsNoWait() {
        start(rule("10/1m"));

        Decision decision = node().check("calls", "ann", 11);

        assertThat(decision.outcome()).isEqualTo(Outcome.TOO_COSTLY);
        assertThat(decision.retryAfter()).isZero();
        assertThat(passes("ann")).isEqualTo(10);
    }

    @Test
    void anOverLongKeyIsRefusedAtOnce() {
        start(rule("10/1m"));

        assertThat(check("k".repeat(8192)).allowed()).isTrue();
        assertThat(check("k".repeat(8193)).outcome()).isEqualTo(Outcome.TOO_LONG);
        assertThat(node().checkForm("f".repeat(257), VISITOR).outcome()).isEqualTo(Outcome.TOO_LONG);
    }

    @Test
    void aChargeIsGivenBackOnce() {
        start(rule("3/1h"));
        check("ann");
        Decision second = check("ann");

        second.giveBack();
        second.giveBack();

        assertThat(passes("ann")).isEqualTo(2);
    }

    @Test
    void aLateGiveBackAddsNoAllowance() {
        start(rule("3/1m"));
        Decision early = check("ann");
        clock.advance(ofSeconds(20));
        assertThat(passes("ann")).isEqualTo(3);

        early.giveBack();

        assertThat(passes("ann")).isZero();
    }

    @Test
    void aGiveBackFromBeforeAResetAddsNoAllowance() {
        start(rule("3/1h"));
        Decision early = check("ann");
        clock.advance(ofMillis(1));
        node().reset("calls", "ann");
        assertThat(passes("ann")).isEqualTo(3);

        early.giveBack();

        assertThat(passes("ann")).isZero();
    }

    @Test
    void peekingSpendsNothing() {
        start(rule("2/1m"));
        check("ann");

        assertThat(Stream.generate(() -> node().peek("calls", "ann").remaining())
                        .limit(3))
                .containsOnly(1L);
        check("ann");
        assertThat(node().peek("calls", "ann").retryAfter()).isEqualTo(ofSeconds(30));
        assertThat(heard).isEmpty();
    }

    @Test
    void aBanOutlastsTheRefillAndKnockingDoesNotExtendIt() {
        start(rule("2/1m").ban("15m"));
        assertThat(passes("ann")).isEqualTo(2);

        clock.advance(ofMinutes(14));
        assertThat(check("ann").retryAfter()).isEqualTo(ofMinutes(1));
        clock.advance(ofMinutes(1));
        assertThat(passes("ann")).isEqualTo(2);
    }

    @Test
    void aResetLiftsTheLimitAndTheBanOfOneClient() {
        start(rule("2/1h").ban("1d"));
        passes("ann");
        passes("bob");

        node().reset("calls", "ann");
        clock.advance(ofSeconds(1));

        assertThat(passes("ann")).isEqualTo(2);
        assertThat(passes("bob")).isZero();
        node().resetAll();
        clock.advance(ofSeconds(1));
        assertThat(passes("bob")).isEqualTo(2);
    }

    @Test
    void aDryRunReportsAndNeverRefuses() {
        start(rule("1/1h").dryRun());

        assertThat(Stream.generate(() -> check("ann").allowed()).limit(3)).containsOnly(true);
        assertThat(heard)
                .hasSize(2)
                .allMatch(refusal -> refusal.dryRun() && refusal.key().equals("ann"));
    }

    @Test
    void aClockThatStepsBackGivesNoLongerWait() {
        start(rule("2/1m"));
        passes("ann");

        clock.advance(ofHours(-5));
        assertThat(check("ann").retryAfter()).isEqualTo(ofSeconds(30));
        clock.advance(ofSeconds(30));
        assertThat(passes("ann")).isEqualTo(1);
    }

    @Test
    void aClockThatStepsForwardAndBackGivesOneFreshAllowance() {
        start(rule("2/1m"));
        passes("ann");

        clock.advance(ofDays(400));
        assertThat(passes("ann")).isEqualTo(2);
        clock.advance(ofDays(-400));
        assertThat(check("ann").retryAfter()).isEqualTo(ofSeconds(30));
    }

    @Test
    void concurrentCallersGetExactlyTheQuota() {
        start(rule("500/1h"));

        assertThat(admittedAmong(2000, i -> check("ann"))).isEqualTo(500);
    }

    @Test
    void visitorsWhomTheCapRefusedKeepTheirAllowance() {
        nodes = store.start(() -> builder().form("raffle", FormSettings.parse("custom 1/1d cap 50/1m")));
        IntFunction<String> visitor = i -> "198.18.0." + i / 2;

        assertThat(admittedAmong(400, i -> node().checkForm("raffle", visitor.apply(i))))
                .isEqualTo(50);

        clock.advance(ofMinutes(1));
        assertThat(IntStream.range(0, 200)
                        .filter(i ->
                                node().peekForm("raffle", visitor.apply(2 * i)).allowed()))
                .hasSize(150);
    }

    @Test
    void resettingAVisitorLeavesTheWholeFormsCount() {
        nodes = store.start(() -> builder().form("raffle", FormSettings.parse("custom 1/1d cap 2/1m")));

        for (int i = 0; i < 2; i++) {
            assertThat(node().checkForm("raffle", VISITOR).allowed()).isTrue();
            node().resetForm("raffle", VISITOR);
        }

        assertThat(node().checkForm("raffle", VISITOR).retryAfter()).isEqualTo(ofSeconds(30));
    }

    @Test
    void aSlowChargeIsGivenBackWholeHoweverManyOthersGiveBackMeanwhile() {
        start(rule("5/15m"));
        ArrayDeque<Decision> slow = new ArrayDeque<>();
        for (int round = 0; round < 4; round++) {
            Stream.generate(() -> check("ann")).limit(3 - slow.size()).forEach(slow::add);
            clock.advance(ofSeconds(3));
            admittedAmong(1100, i -> {
                Decision quick = check("other-" + i);
                quick.giveBack();
                return quick;
            });
            slow.removeFirst().giveBack();
            clock.advance(ofMillis(1));
        }
        slow.forEach(Decision::giveBack);

        assertThat(node().peek("calls", "ann").usage().get(0).used()).isZero();
    }

    @Test
    void aGiveBackFromBeforeAResetOfAllAddsNoAllowance() {
        start(rule("3/1h"));
        Decision early = check("ann");
        nodes.get(0).resetAll();
        assertThat(passes("ann")).isEqualTo(3);

        early.giveBack();

        assertThat(passes("ann")).isZero();
    }

    @Test
    void spacesAroundAKeyBuyNothing() {
        start(rule("3/1h").key("principal"));

        assertThat(Stream.of("ann", "ann ", " ann", "ann\t")
                        .map(key -> check(key).allowed()))
                .containsExactly(true, true, true, false);
    }

    @Test
    void onlyAnAddressIsOnTheAllowListAndPeekAgreesWithCheck() {
        start(builder -> builder.rule(rule("2/1h")).set("ratelimit.allow", "10.0.0.0/8"));

        assertThat(passes("10.0.0.5:_bob")).isEqualTo(2);
        assertThat(List.of(check("10.0.0.5"), node().peek("calls", "10.0.0.5"), node().peekForm("contact", "10.0.0.5")))
                .map(Decision::remaining)
                .containsOnly(Long.MAX_VALUE);
    }

    @Test
    void peekAgreesWithCheckUnderADryRun() {
        start(rule("1/1h").dryRun());
        check("ann");

        assertThat(node().peek("calls", "ann"))
                .hasToString(check("ann").toString())
                .matches(Decision::allowed);
    }

    @Test
    void peekAgreesWithCheckWhenLimitsAreOff() {
        start(builder -> builder.rule(rule("1/1h")).set("ratelimit.enabled", "false"));

        assertThat(List.of(check("ann"), node().peek("calls", "ann")))
                .map(Decision::remaining)
                .containsOnly(Long.MAX_VALUE);
    }

    @Test
    void aMissingKeyAndAClosedLimiterAreErrorsThatSaySo() {
        start(rule("1/1h"));

        assertThatIllegalArgumentException().isThrownBy(() -> check(" ")).withMessageContainingAll("calls", "empty");
        assertThatThrownBy(() -> check(null)).hasMessageContaining("The key is null");
        nodes.forEach(RateLimiter::close);
        assertThatIllegalStateException().isThrownBy(() -> check("ann")).withMessageContaining("closed");
    }

    @Test
    void oneIpv6NetworkIsOneVisitor() {
        start(builder -> builder);

        assertThat(admittedAmong(256, i -> node().checkForm("contact", "2001:db8:0:12%02x::1".formatted(i))))
                .isEqualTo(3);
        assertThat(node().checkForm("contact", "2001:db8:0:1300::1").allowed()).isTrue();
    }

    @Test
    void noVisitorIsRefusedWhoWouldHaveFitted() {
        start(builder -> builder.form("full", FormSettings.parse("custom 1000/1d cap 1/1m"))
                .form("open", FormSettings.parse("custom 1000/1d"))
                .set("ratelimit.forms.across-forms", "1/1m")
                .set("ratelimit.forms.flood-guard", "off"));
        node().checkForm("full", VISITOR);

        // Each address tries the full form and the open one at once, and has one submission across forms.
        assertThat(admittedAmong(500, i -> node().checkForm(i % 2 == 0 ? "full" : "open", "198.18.0." + i / 2)))
                .isEqualTo(250);
    }
}
