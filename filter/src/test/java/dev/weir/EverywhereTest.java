package dev.weir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import com.hazelcast.topic.ITopic;
import dev.weir.http.Log;
import dev.weir.internal.adapter.Gate;
import dev.weir.testing.Members;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes, each with a file of its own. */
class EverywhereTest {
    private static final String FOUR = "ratelimit.rule.calls.limit = 4/1h\n";
    private static final String SIX = "ratelimit.rule.calls.limit = 6/1h\n";
    private static final String SECRET = "correct-horse-battery-staple-0123456789";
    private static final Rule NINE = Rule.named("calls").limit("9/1h");

    private final String namespace = "test-" + UUID.randomUUID();
    private final List<RateLimiter> started = new ArrayList<>();
    private final Log log = new Log();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        started.forEach(RateLimiter::close);
        log.close();
    }

    @Test
    void rulesFromCodeReachEveryNodeAndAReloadTakesThemBack() throws IOException {
        RateLimiter one = start(0, FOUR);
        RateLimiter two = start(1, FOUR);

        one.setRulesEverywhere(NINE);
        assertThat(quota(two)).isEqualTo(9);

        write(0, SIX);
        write(1, SIX);
        two.reloadEverywhere();
        assertThat(List.of(quota(one), quota(two))).containsOnly(6L);
        assertThat(log.containing("differ")).isEmpty();
    }

    @Test
    void aNodeThatJoinsLaterGetsThemAlsoIfItReadsItsFileAgainWhileStarting() throws IOException {
        start(0, FOUR).setRulesEverywhere(NINE);

        RateLimiter late = start(1, FOUR);
        soon(() -> quota(late) == 9);
        late.reload();
        Gate.of(late).mount("");

        assertThat(quota(late)).isEqualTo(9);
    }

    @Test
    void theyDoNotStopANewVersionWhoseAnnotationNeedsAnotherRule() throws IOException {
        start(0, FOUR).setRulesEverywhere(NINE);
        RateLimiter late = start(1, FOUR + "ratelimit.rule.export.limit = 1/1h");
        soon(() -> quota(late) == 9);

        Gate.of(late).rule("export");
        Gate.of(late).mount("");

        assertThat(late.peek("export", "anyone").remaining()).isEqualTo(1);
        soon(() -> late.health().rulesDiffer());
    }

    @Test
    void aChangeOnOneNodeStaysThereAndBothSaySo() throws IOException {
        RateLimiter one = start(0, FOUR);
        RateLimiter two = start(1, FOUR);

        one.setRules(NINE);

        soon(() -> one.health().rulesDiffer() && two.health().rulesDiffer());
        soon(() -> log.containing("The rules of this node differ").size() == 2);
        assertThat(quota(two)).isEqualTo(4);
    }

    @Test
    void aRollingDeployDiffersUntilItEnds() throws IOException {
        RateLimiter old = start(0, FOUR);
        RateLimiter renewed = start(1, SIX);
        soon(() -> renewed.health().rulesDiffer() && log.containing("differ").size() == 2);

        old.close();
        RateLimiter respelled = start(0, "ratelimit.rule.calls.limit = 6 / hour\nratelimit.rule.calls.key = IP");

        soon(() -> Gate.of(respelled).overview().nodes().size() == 2
                && !log.containing("the same rules again").isEmpty());
        assertThat(List.of(renewed.health(), respelled.health())).noneMatch(Health::rulesDiffer);
    }

    @Test
    void aNodeThatCannotApplyAChangeTellsTheCaller() throws IOException {
        RateLimiter one = start(0, FOUR + "ratelimit.store.database = none");
        RateLimiter two = start(1, FOUR);

        assertThatIllegalStateException()
                .isThrownBy(() -> one.setRulesEverywhere(Rule.named("calls").limit("9/month")))
                .withMessageContainingAll("not on all others", "has a calendar quota");

        assertThat(List.of(quota(one), quota(two))).containsExactly(9L, 4L);
        soon(() -> one.health().rulesDiffer() && two.health().rulesDiffer());
    }

    @Test
    void aChangeThatIsWrongHereGoesNowhere() throws IOException {
        RateLimiter one = start(0, FOUR);
        RateLimiter two = start(1, FOUR);
        write(0, "ratelimit.rule.calls.limit = lots");
        write(1, SIX);

        assertThatIllegalArgumentException().isThrownBy(one::reloadEverywhere);

        assertThat(one.refused()).isEmpty();
        assertThat(quota(two)).isEqualTo(4);
    }

    @Test
    void noKeyOrSecretTravelsAndAnAddressOnlyWhenSomeoneLooks() throws IOException {
        String keys = FOUR + "ratelimit.partition-secret = " + SECRET
                + "\nratelimit.rule.keyed.limit = 1/1h\nratelimit.rule.keyed.key = api-key\n";
        RateLimiter one = start(0, keys);
        RateLimiter two = start(1, keys);
        List<String> sent = listen();
        for (int i = 0; i < 5; i++) {
            two.check("keyed", SECRET);
            two.check("calls", "198.51.100.7");
        }
        one.reloadEverywhere();
        soon(() -> sent.toString().contains("reload"));
        assertThat(sent.toString()).doesNotContain("198.51.100.7");

        assertThat(one.unblock(one.findRefused(SECRET).get(0).id())).isTrue();
        assertThat(one.refused()).hasSize(1);
        write(1, keys + "ratelimit.time-zone = " + SECRET);
        assertThatIllegalStateException().isThrownBy(one::reloadEverywhere);
        one.setRulesEverywhere(NINE);

        soon(() -> sent.toString().contains("9/1h"));
        assertThat(sent.toString()).contains("198.51.100.7").doesNotContain("correct-horse");
    }

    private RateLimiter start(int node, String keys) throws IOException {
        RateLimiter limiter = RateLimiter.builder()
                .set("ratelimit.config", write(node, keys).toString())
                .set("ratelimit.namespace", namespace)
                .set("ratelimit.store.timeout", "30s")
                .hazelcast(Members.shared().get(node))
                .build();
        started.add(limiter);
        if (started.size() > 1) {
            soon(() -> Gate.of(limiter).overview().nodes().size() == 2);
        }
        return limiter;
    }

    private Path write(int node, String keys) throws IOException {
        return Files.writeString(folder.resolve(node + ".properties"), keys);
    }

    @SuppressWarnings("unchecked") // The nodes' topic carries nothing else.
    private List<String> listen() {
        List<String> sent = new CopyOnWriteArrayList<>();
        Members.shared().get(0).getDistributedObjects().stream()
                .filter(object -> object instanceof ITopic && object.getName().contains(namespace))
                .forEach(topic -> ((ITopic<long[]>) topic).addMessageListener(message -> {
                    ByteBuffer bytes = ByteBuffer.allocate(message.getMessageObject().length * Long.BYTES);
                    bytes.asLongBuffer().put(message.getMessageObject());
                    sent.add(new String(bytes.array(), ISO_8859_1));
                }));
        return sent;
    }

    private static long quota(RateLimiter node) {
        return node.peek("calls", "anyone").remaining();
    }

    private static void soon(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60)).pollDelay(Duration.ZERO).until(condition);
    }
}
