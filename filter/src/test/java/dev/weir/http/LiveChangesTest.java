package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.internal.manage.RateLimiterMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveChangesTest extends BothStoresTest {
    private static final String RULES = """
            ratelimit.rule.search.path = /search
            ratelimit.rule.search.limit = 2/1h
            ratelimit.rule.export.path = /export
            ratelimit.rule.export.limit = 1/1h
            """;

    private Path file;
    private Site site;

    @BeforeEach
    void spendBothRules(@TempDir Path folder) throws Exception {
        file = Files.writeString(folder.resolve("limits.properties"), RULES);
        site = deploy("", builder -> builder.set("ratelimit.config", file.toString()));
        assertThat(site.get("/search").passesOf(4)).isEqualTo(2);
        assertThat(site.get("/export").passesOf(4)).isEqualTo(1);
    }

    @Test
    void aReloadStartsChangedLimitsFullAndKeepsTheOthersCounts() throws Exception {
        Files.writeString(file, RULES.replace("2/1h", "3/1h"));

        Beans.of(site).forEach(RateLimiterMXBean::reload);

        assertThat(site.get("/search").passesOf(5)).isEqualTo(3);
        assertThat(site.get("/export").passesOf(2)).isZero();
    }

    @Test
    void codeReplacesAllRulesUntilAReloadResumesTheOldBuckets() {
        for (RateLimiter limiter : site.limiters()) {
            limiter.setRules(Rule.named("search").path("/search").limit("5/1m"));
        }
        assertThat(site.get("/search").passesOf(7)).isEqualTo(5);
        assertThat(site.get("/export").statuses(2)).containsOnly(200);

        site.limiters().forEach(RateLimiter::reload);

        assertThat(site.get("/search").send().header("Retry-After")).isEqualTo("1800");
    }

    @ParameterizedTest
    @CsvSource({
        "ratelimit.rule.export.cost = lots, ratelimit.rule.export.cost",
        "ratelimit.rule.export.key = resolver:nobody, nobody",
        "ratelimit.store.max-buckets = 5000, restart"
    })
    void aBadEditIsReportedAndTheOldRulesStay(String line, String named) throws Exception {
        Files.writeString(file, RULES.replace("2/1h", "3/1h") + line);

        for (RateLimiterMXBean bean : Beans.of(site)) {
            assertThatIllegalArgumentException().isThrownBy(bean::reload).withMessageContaining(named);
        }

        assertThat(log.containing("The old rules stay")).hasSameSizeAs(site.limiters());
        assertThat(site.get("/search").passesOf(2)).isZero();
    }

    @Test
    void enabledFalseLetsEverythingThrough() throws Exception {
        Files.writeString(file, RULES + Docs.recipe("Test your own app"));

        site.limiters().forEach(RateLimiter::reload);

        assertThat(site.get("/search").send().fields()).isEmpty();
        assertThat(site.post("/f/contact").statuses(5)).containsOnly(200);
        assertThat(site.limiter().check("search", Site.CLIENT).allowed()).isTrue();
    }
}
