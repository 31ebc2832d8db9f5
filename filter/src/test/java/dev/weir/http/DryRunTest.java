package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Call;
import dev.weir.spi.Refusal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class DryRunTest extends BothStoresTest {
    private final List<Refusal> refusals = new CopyOnWriteArrayList<>();

    @Test
    void aDryRunCountsAndReportsButNeverRefusesOrSendsFields() throws Exception {
        Call search = listening(Docs.recipe("Try a rule safely")).get("/search");

        assertThat(search.send().fields()).isEmpty();
        assertThat(search.statuses(11)).containsOnly(200);

        assertThat(refusals)
                .hasSize(2)
                .allMatch(refusal -> refusal.dryRun() && refusal.rule().equals("search"));
    }

    @Test
    void aLiveRuleOnTheSamePathActsAsIfAlone() throws Exception {
        Call search = listening(Docs.recipe("Try a rule safely") + """
                ratelimit.rule.search.ban = 1h
                ratelimit.rule.live.path = /search
                ratelimit.rule.live.limit = 12/1m
                """).get("/search");

        assertThat(search.statuses(11)).containsOnly(200);
        assertThat(search.send().header("RateLimit")).isEqualTo("\"live\";r=0;t=5");
        assertThat(search.send().header("Retry-After")).isEqualTo("5");
        assertThat(refusals).extracting(Refusal::rule).containsExactly("search", "search", "live");
    }

    @Test
    void formsHaveADryRunToo() throws Exception {
        Site site = listening("ratelimit.forms.dry-run = true\nratelimit.forms.flood-guard = 4/1m");

        assertThat(site.post("/f/contact").statuses(6)).containsOnly(200);
        assertThat(site.post("/f/" + "x".repeat(300)).status()).isEqualTo(200);
        assertThat(site.get("/f/contact/schema").send().fields()).isEmpty();
        assertThat(refusals).hasSize(4).allMatch(Refusal::dryRun);
    }

    private Site listening(String properties) throws Exception {
        return deploy(properties, builder -> builder.listener(refusals::add));
    }
}
