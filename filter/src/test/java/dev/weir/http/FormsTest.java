package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.Custom;
import dev.weir.FormSettings;
import dev.weir.Preset;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FormsTest extends BothStoresTest {
    @Test
    void onePostASecondPassesAsEachPresetSays() throws Exception {
        Site site = deploy("ratelimit.form.b = relaxed\nratelimit.form.c = strict\nratelimit.forms.across-forms = off");
        Map<String, List<Integer>> passes =
                Map.of("a", new ArrayList<>(), "b", new ArrayList<>(), "c", new ArrayList<>());

        for (int second = 0; second < 120; second++) {
            for (String form : passes.keySet()) {
                if (site.post("/f/" + form).status() == 200) {
                    passes.get(form).add(second);
                }
            }
            waitSeconds(1);
        }

        assertThat(passes.get("a")).hasSize(14).startsWith(0, 1, 2, 4, 7, 12, 24, 36);
        assertThat(passes.get("b")).hasSize(59);
        assertThat(passes.get("c")).containsExactly(0, 1);
    }

    @Test
    void anAddressGetsThirtyAMinuteAcrossFormsOrAFasterCustomRate() throws Exception {
        Site site = deploy("ratelimit.form.quiz = custom 40/1m");

        assertThat(IntStream.range(0, 32).filter(i -> site.post("/f/" + i).status() == 200))
                .hasSize(30);
        assertThat(site.post("/f/quiz").from("198.51.100.8").passesOf(42)).isEqualTo(40);
    }

    @Test
    void aCapAdmitsExactlyItsNumberAndThoseItRefusedKeepTheirAllowance() throws Exception {
        Site site = deploy("ratelimit.form.raffle = custom 1/1d cap 10/1m");

        List<Integer> statuses = Parallel.run(
                24, i -> site.post("/f/raffle").from("203.0.113." + i).status());

        assertThat(statuses).filteredOn(status -> status == 200).hasSize(10);
        for (int i = 0; i < statuses.size(); i++) {
            waitSeconds(6);
            assertThat(site.post("/f/raffle").from("203.0.113." + i).status())
                    .isEqualTo(statuses.get(i) == 200 ? 429 : 200);
        }
    }

    @Test
    void readsHaveTheirOwnLimitsAndSpendNothingThatAPostNeeds() throws Exception {
        Site site = deploy("ratelimit.forms.read-guard = 65/1m\nratelimit.forms.flood-guard = 65/1m");

        assertThat(site.get("/f/contact/schema").passesOf(61)).isEqualTo(60);
        assertThat(site.call("HEAD", "/f/contact/frame").passesOf(6)).isEqualTo(4);
        assertThat(site.post("/f/contact").passesOf(4)).isEqualTo(3);
        assertThat(site.get("/f/contact").status()).isEqualTo(200);
    }

    @Test
    void eachBuiltInLimitAndThePathCanBeTurnedOff() throws Exception {
        Site site = deploy(Stream.of("flood-guard", "across-forms", "whole-form", "read-guard", "schema", "frame")
                .map(limit -> "ratelimit.forms." + limit + " = off\n")
                .collect(Collectors.joining()));

        assertThat(site.get("/f/contact/schema").send().fields()).isEmpty();
        assertThat(site.post("/f/contact").passesOf(4)).isEqualTo(3);
        assertThat(deploy("ratelimit.forms.path = OFF").post("/f/contact").statuses(4))
                .containsOnly(200);
    }

    @Test
    void aFloodStopsReachingTheProviderAndUnknownFormsGoOnToTheApplication() throws Exception {
        AtomicInteger lookups = new AtomicInteger();
        Site site = deploy(
                "ratelimit.forms.flood-guard = 20/1m",
                builder -> builder.formProvider(lookup -> {
                    lookups.incrementAndGet();
                    return Optional.empty();
                }));

        assertThat(IntStream.range(0, 60).filter(i -> site.post("/f/" + i).status() == 200))
                .hasSize(20);

        assertThat(lookups).hasValue(20);
        assertThat(site.served).hasValue(20);
        assertThat(Beans.of(site).get(0).getLiveBuckets())
                .as("the flood guard's alone")
                .isOne();
        assertThat(site.post("/f/contact").send().header("Retry-After")).isEqualTo("3");
    }

    @Test
    void theFloodGuardCountsRefusedPostsAndThenReportsOnlyItsOwnWait() throws Exception {
        Call post = deploy("ratelimit.forms.flood-guard = 6/1m\nratelimit.forms.default = strict")
                .post("/f/contact");
        post.statuses(5);

        assertThat(post.send().header("Retry-After")).isEqualTo("300");
        assertThat(post.send().header("Retry-After")).isEqualTo("10");
    }

    @Test
    void theProviderGetsTheTenantAndItsIdJoinsAliases() throws Exception {
        List<FormLookup> lookups = new CopyOnWriteArrayList<>();
        Site site = deploy(
                "ratelimit.forms.path = /{tenant}/forms/{formId}",
                builder -> builder.formProvider(lookup -> {
                    lookups.add(lookup);
                    return Optional.of(new Form(lookup.pathParameters().get("tenant") + "/1", Preset.STRICT));
                }));

        assertThat(site.post("/acme/forms/Con%20tact")
                        .with("Host: Forms.Example.com:8080")
                        .status())
                .isEqualTo(200);
        assertThat(site.post("/acme/forms/alias").statuses(2)).containsExactly(200, 429);
        assertThat(site.post("/other/forms/alias").status()).isEqualTo(200);
        assertThat(lookups).startsWith(new FormLookup("Con tact", "forms.example.com", Map.of("tenant", "acme")));
    }

    @Test
    void aChangeShowsWithinTwoSecondsWithAFullAllowanceAndGoingBackResumes() throws Exception {
        AtomicReference<FormSettings> settings = new AtomicReference<>(Preset.STRICT);
        Call post = withProvider(settings::get).post("/f/contact");
        assertThat(post.passesOf(4)).isEqualTo(2);

        settings.set(Preset.STANDARD);
        waitSeconds(2);
        assertThat(post.passesOf(5)).isEqualTo(3);

        settings.set(Preset.STRICT);
        waitSeconds(2);
        assertThat(post.send().header("Retry-After")).isEqualTo("296");
    }

    @Test
    void anAnnouncedChangeShowsOnEveryNodeWhileTheClockStandsStill() throws Exception {
        AtomicReference<FormSettings> settings = new AtomicReference<>(Preset.STRICT);
        Site site = withProvider(settings::get);
        site.post("/f/contact").statuses(4);

        settings.set(Preset.RELAXED);
        site.limiter().formsChanged();

        // Each try is a new visitor, who gets six through only if neither node is still strict.
        AtomicInteger visitors = new AtomicInteger();
        await().until(() -> site.post("/f/contact")
                        .from("203.0.113." + visitors.incrementAndGet())
                        .passesOf(6)
                == 6);
    }

    @Test
    void whenTheProviderThrowsAFormKeepsItsLastSettingsOrGetsTheDefault() throws Exception {
        AtomicReference<FormSettings> settings = new AtomicReference<>(new Custom(4, Duration.ofDays(1)));
        Site site = withProvider(() -> Objects.requireNonNull(settings.get(), "The database is down"));
        assertThat(site.post("/f/contact").passesOf(2)).isEqualTo(2);

        settings.set(null);
        waitSeconds(60);

        assertThat(site.post("/f/contact").passesOf(5)).isEqualTo(2);
        assertThat(site.post("/f/new").passesOf(5)).isEqualTo(3);
        assertThat(log.containing("form provider failed")).hasSameSizeAs(site.limiters());
    }

    @Test
    void anOverLongIdIsRefusedBeforeTheProviderSeesIt() throws Exception {
        AtomicInteger lookups = new AtomicInteger();
        Site site = withProvider(() -> {
            lookups.incrementAndGet();
            return Preset.STANDARD;
        });

        Answer answer = site.post("/f/" + "9".repeat(257)).send();

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.body()).contains("\"too_long\"");
        assertThat(answer.header("Retry-After")).isNull();
        assertThat(lookups).hasValue(0);
        assertThat(site.post("/f/" + "9".repeat(256)).status()).isEqualTo(200);
    }

    private Site withProvider(Supplier<FormSettings> settings) throws Exception {
        return deploy(
                "ratelimit.forms.whole-form = off",
                builder -> builder.formProvider(lookup -> Optional.of(new Form(lookup.formId(), settings.get()))));
    }
}
