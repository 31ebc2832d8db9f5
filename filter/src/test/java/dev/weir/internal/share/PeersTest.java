package dev.weir.internal.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PeersTest {
    private final FakeTransport topic = new FakeTransport(new CopyOnWriteArrayList<>(), (shard, batch) -> {
        throw new UnsupportedOperationException();
    });
    private final List<Peers> nodes = new ArrayList<>();
    private final List<List<String>> asked = new CopyOnWriteArrayList<>();

    @BeforeEach
    void haveTwoMembers() {
        topic.members = 2;
    }

    @AfterEach
    void close() {
        nodes.forEach(Peers::close);
    }

    @Test
    void garbledLettersAndThoseOfALaterVersionDoNothing() {
        Peers one = node(Duration.ofSeconds(60));
        node(Duration.ofSeconds(60));
        long[] letter = new Letter(7, 9, "echo", List.of("é", "", "text")).toWords();
        Random random = new Random(14);

        for (int i = 0; i < letter.length; i++) {
            topic.publish(Arrays.copyOf(letter, i));
            long[] garbled = letter.clone();
            garbled[i] ^= 1L << random.nextInt(Long.SIZE);
            topic.publish(garbled);
        }
        long[] later = letter.clone();
        later[0] = Letter.VERSION + 1;
        topic.publish(later);
        topic.publish(new long[] {Wire.FIRST.version});
        for (String subject : List.of("status", "answer", "failure", "unheard-of")) {
            topic.publish(new Letter(7, 9, subject, List.of()).toWords());
        }

        List<String> lines = List.of("é", "", "text");
        assertThat(one.ask("echo", lines)).extracting(Peers.Answer::lines).containsExactly(lines);
        assertThat(asked).containsExactly(lines);
    }

    @Test
    void noLetterLooksLikeANoticeOfTheFirstVersion() {
        assertThat(new Letter(1, 1, "status", List.of()).toWords()[0]).isNotEqualTo(Wire.FIRST.version);
    }

    @Test
    void aKnownNodeThatIsSilentIsNamedAndAStrangerIsNot() {
        Peers one = node(Duration.ofMillis(1));
        topic.members = 3;
        topic.publish(new Letter(7, Letter.NO_QUESTION, "status", List.of("7@web-2")).toWords());

        assertThat(one.ask("echo", List.of()))
                .extracting(Peers.Answer::node, Peers.Answer::failure)
                .containsExactly(tuple("7@web-2", "It did not answer."));

        topic.members = 1;
        assertThat(one.known()).isEmpty();
    }

    @Test
    void aNodeThatDoesNotKnowTheSubjectSaysSo() {
        Peers one = node(Duration.ofSeconds(60));
        node(Duration.ofSeconds(60));

        assertThat(one.ask("unheard-of", List.of()).get(0).failure()).contains("version");
    }

    private Peers node(Duration patience) {
        Peers peers = new Peers(Notices.over(topic), patience);
        peers.serve("echo", lines -> {
            asked.add(lines);
            return lines;
        });
        CompletableFuture<Void> announced = new CompletableFuture<>();
        peers.start(List::of, () -> announced.complete(null));
        announced.join();
        nodes.add(peers);
        return peers;
    }
}
