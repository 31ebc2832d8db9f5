package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.internal.config.Cost;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.Keys;
import dev.weir.internal.config.RuleSettings;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RuleTest {
    private static final Rule LOGIN = Rule.named("login");

    @Test
    void typedValuesAndTextMakeTheSameRule() {
        RuleSettings typed = RuleSettings.of(LOGIN.limit(new Limit(5, Duration.ofMinutes(1)), Limit.perMonth(1000))
                .concurrent(2)
                .cost(3)
                .ban(Duration.ofMinutes(90))
                .countFailures()
                .failureStatuses(401, 402));

        assertThat(typed)
                .isEqualTo(RuleSettings.of(LOGIN.limit("5/min, 1k/month, 2 concurrent")
                        .cost("3")
                        .ban("1h30m")
                        .option("count", "failures")
                        .failureStatuses("401-402")));
        assertThat(typed.limits()).hasToString("[5/1m, 1000/month, 2 concurrent]");
        assertThat(typed.cost()).isEqualTo(new Cost.Fixed(3));
        assertThat(typed.ban()).hasMinutes(90);
    }

    @Test
    void everyKeyOfARuleHasAMethod() {
        Rule all = LOGIN.limit("5/1m")
                .concurrent(1)
                .path("/a")
                .exclude("/b")
                .methods("GET")
                .key("ip")
                .cost(1)
                .unknownLengthCost(1)
                .ban("1h")
                .countFailures()
                .failureStatuses(401)
                .confirmAfter()
                .dryRun()
                .headers(false);

        assertThat(Keys.all("login", "id"))
                .filteredOn(key -> key.startsWith(Keys.RULE))
                .containsExactlyInAnyOrderElementsOf(Keys.of(all).keySet());
    }

    @Test
    void aConcurrentLimitMayStandAlone() {
        RuleSettings rule = RuleSettings.of(LOGIN.concurrent(2).key("claim:https://example.com/tenant + ip"));

        assertThat(rule.limits()).containsExactly(Limit.concurrent(2));
        assertThat(rule.key()).startsWith(new KeyPart(KeyPart.Kind.CLAIM, "https://example.com/tenant"));
    }

    @Test
    void failuresHaveStatusesOnlyIfTheyAreGiven() {
        Rule failures = LOGIN.limit("5/1m").countFailures();

        assertThat(RuleSettings.of(failures).countsFailures()).isTrue();
        assertThat(RuleSettings.of(failures).failureStatuses()).isNull();
        assertThat(RuleSettings.of(failures.failureStatuses()).failureStatuses().isEmpty())
                .isTrue();
    }

    @Test
    void aLaterOptionReplacesAnEarlierOneInAnySpelling() {
        assertThat(LOGIN.dryRun().option("dryRun", "false")).isEqualTo(LOGIN.option("dry-run", "false"));
    }

    @Test
    void aWrongOptionThrowsWhereItIsWritten() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LOGIN.limit("five"))
                .withMessageContainingAll("ratelimit.rule.login.limit = \"five\"", "100/1m");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LOGIN.ban(Duration.ofMillis(1500)))
                .withMessageContaining("whole seconds");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LOGIN.option("method", "GET"))
                .withMessageContaining("The nearest is methods");
    }

    @Test
    void aBuilderTakesNoSecondRuleOfOneName() {
        RateLimiterBuilder builder =
                RateLimiter.builder().rule(LOGIN.limit("5/1m").dryRun());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.rule(Rule.named("Login").limit("9/1m")))
                .withMessageContaining("two rules named login");
    }

    @Test
    void aBuilderTakesNoRuleWithoutALimit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RateLimiter.builder().rule(LOGIN).build())
                .withMessageContaining("ratelimit.rule.login.limit");
    }
}
