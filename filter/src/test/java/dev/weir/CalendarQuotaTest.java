package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarQuotaTest extends ApiTest {
    @ParameterizedTest
    @CsvSource({
        "3/month, UTC, 2027-02-01T00:00:00Z, 2027-03-01T00:00:00Z",
        "3/month, UTC, 2028-02-28T12:00:00Z, 2028-03-01T00:00:00Z",
        "3/month, Asia/Seoul, 2027-12-31T14:00:00Z, 2027-12-31T15:00:00Z",
        "3/calendar-day, Europe/Lisbon, 2027-03-28T00:00:00Z, 2027-03-28T23:00:00Z",
        "3/calendar-day, Europe/Lisbon, 2027-10-30T23:00:00Z, 2027-11-01T00:00:00Z",
        "3/calendar-day, America/Havana, 2027-03-13T12:00:00Z, 2027-03-14T05:00:00Z",
        "3/calendar-week, America/New_York, 2027-03-08T05:00:00Z, 2027-03-15T04:00:00Z",
        "3/calendar-week, UTC, 2027-01-03T23:00:00Z, 2027-01-04T00:00:00Z"
    })
    void nothingComesBackUntilThePeriodEndsAndThenAllDoes(String limit, String zone, Instant now, Instant end) {
        clock.set(now);
        start(builder -> builder.rule(rule(limit)).set("ratelimit.time-zone", zone));

        assertThat(check("ann").usage()).containsExactly(new Usage(Limit.parse(limit), 1, end));
        assertThat(passes("ann")).isEqualTo(2);
        assertThat(check("ann").retryAfter()).isEqualTo(Duration.between(now, end));
        clock.set(end.minusNanos(1));
        assertThat(check("ann").retryAfter()).isEqualTo(Duration.ofSeconds(1));
        assertThat(node().peek("calls", "ann").usage()).containsExactly(new Usage(Limit.parse(limit), 3, end));
        clock.set(end);
        assertThat(passes("ann")).isEqualTo(3);
    }

    @Test
    void usageIsKeptWhenTheNumberChanges() {
        start(rule("3/month"));
        passes("ann");

        nodes.forEach(node -> node.setRules(rule("5/month")));
        assertThat(passes("ann")).isEqualTo(2);
        nodes.forEach(node -> node.setRules(rule("4/month")));
        assertThat(node().peek("calls", "ann").usage().get(0).used()).isEqualTo(5);
    }

    @Test
    void aQuotaIsChargedWithTheOtherLimitsOrNotAtAll() {
        clock.set(Instant.parse("2027-05-01T00:00:00Z"));
        start(rule("2/1s, 3/month, 3/calendar-day"));

        assertThat(passes("ann")).isEqualTo(2);
        clock.advance(Duration.ofSeconds(1));
        assertThat(passes("ann")).isEqualTo(1);
        assertThat(check("ann").usage()).map(Usage::used).containsExactly(1L, 3L, 3L);
    }

    @Test
    void concurrentCallersGetExactlyTheQuota() {
        start(rule("500/month"));

        assertThat(admittedAmong(2000, i -> check("ann"))).isEqualTo(500);
    }

    @Test
    void atTheCapNewClientsAreRefusedAndNoUsageIsForgotten() {
        start(builder -> builder.rule(rule("1/month"))
                .rule(Rule.named("spray").limit("1/1d"))
                .set("ratelimit.store.max-buckets", "1000"));
        check("first");
        long kept = admittedAmong(1500, i -> check("client-" + i));
        admittedAmong(3000, i -> node().check("spray", "client-" + i));

        assertThat(kept).isBetween(1000L, 1300L);
        assertThat(check("newcomer").outcome()).isEqualTo(Outcome.STORE_FULL);
        assertThat(admittedAmong(1500, i -> check("client-" + i))).isZero();
        assertThat(check("first").outcome()).isEqualTo(Outcome.LIMITED);
        assertThat(log.containing("ratelimit.store.max-buckets")).isNotEmpty();
    }

    @Test
    void withoutADatabaseItHasToBeAccepted() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> store.start(() -> RateLimiter.builder().rule(rule("1/month"))))
                .withMessageContainingAll("calls", "ratelimit.store.database", "none");
    }
}
