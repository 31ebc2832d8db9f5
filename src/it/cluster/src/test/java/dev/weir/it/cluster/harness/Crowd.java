package dev.weir.it.cluster.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Parallel;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Visitors with addresses of their own.
 *
 * @param id crowds with different ids share no address
 */
public record Crowd(int id, int size) {
    private static final int CLIENTS = 64;

    /** Enough visitors to reach every shard. */
    public Crowd(int id) {
        this(id, 32);
    }

    /** Makes that many requests from 64 concurrent clients, and returns the answers in order. */
    public static List<Answer> concurrently(int requests, IntFunction<Answer> request) {
        return Parallel.run(CLIENTS, requests, request);
    }

    public String address(int visitor) {
        return "10." + id + "." + visitor / 256 + "." + visitor % 256;
    }

    /** Each visitor posts that often at once, to the nodes in turn. Returns how often each one passed. */
    public List<Integer> post(String path, int times, List<Node> nodes) {
        List<Answer> answers =
                concurrently(size * times, i -> nodes.get(i % nodes.size()).post(path, address(i / times)));
        assertThat(answers).extracting(Answer::status).isSubsetOf(200, 401, 429);
        return IntStream.range(0, size)
                .mapToObj(visitor -> (int) answers.subList(visitor * times, (visitor + 1) * times).stream()
                        .filter(answer -> answer.status() != 429)
                        .count())
                .toList();
    }

    /** Shows that the nodes admit exactly one allowance between them, and leaves this crowd blocked. */
    public Crowd spendExactly(List<Node> nodes) {
        assertThat(post("/few", Cluster.FEW + nodes.size(), nodes)).containsOnly(Cluster.FEW);
        return this;
    }

    /** What each visitor has left under that rule. */
    public List<Long> remaining(String rule, Node node) {
        return IntStream.range(0, size)
                .mapToObj(visitor -> node.count("remaining/" + rule + "/" + address(visitor)))
                .toList();
    }

    public void assertBlocked(List<Node> nodes) {
        assertThat(post("/few", nodes.size(), nodes)).containsOnly(0);
    }
}
