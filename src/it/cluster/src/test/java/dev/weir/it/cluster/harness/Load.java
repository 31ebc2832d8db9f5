package dev.weir.it.cluster.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Parallel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;

/** Steady traffic through a load balancer: a client for each visitor of a crowd, which posts to the paths in turn. */
public final class Load implements AutoCloseable {
    private static final int MAX_REQUESTS_PER_CLIENT = 3000;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(80);

    public record Exchange(Node node, String path, int visitor, Answer answer, Duration took) {
        public boolean passed() {
            return answer.status() == 200;
        }
    }

    private final Crowd crowd;
    private final List<String> paths;
    private final Queue<Exchange> exchanges = new ConcurrentLinkedQueue<>();
    private final ReadWriteLock routing = new ReentrantReadWriteLock();
    private final List<CompletableFuture<Integer>> clients;
    private List<Node> nodes;
    private volatile boolean stopped;

    public Load(Crowd crowd, List<Node> nodes, String... paths) {
        this.crowd = crowd;
        this.nodes = List.copyOf(nodes);
        this.paths = List.of(paths);
        clients = Parallel.start(crowd.size(), this::run);
    }

    /** Drains the node, and returns the others. */
    public List<Node> avoid(Node drained) {
        List<Node> others = new ArrayList<>(nodes);
        others.remove(drained);
        route(others);
        return others;
    }

    /** Returns once no request is on its way to another node. */
    public void route(List<Node> to) {
        routing.writeLock().lock();
        try {
            nodes = List.copyOf(to);
        } finally {
            routing.writeLock().unlock();
        }
    }

    /** Waits until the clients have had that many more answers, on average. */
    public void awaitRounds(int rounds) {
        int target = exchanges.size() + rounds * crowd.size();
        Cluster.patiently()
                .until(() -> exchanges.size() >= target || clients.stream().anyMatch(CompletableFuture::isDone));
    }

    public List<Exchange> exchanges() {
        return List.copyOf(exchanges);
    }

    public List<Integer> statuses(String path) {
        return exchanges.stream()
                .filter(exchange -> exchange.path.equals(path))
                .map(exchange -> exchange.answer.status())
                .distinct()
                .toList();
    }

    public long passed(String path, int visitor) {
        return exchanges.stream()
                .filter(exchange -> exchange.visitor == visitor && exchange.path.equals(path) && exchange.passed())
                .count();
    }

    public long mostPassed(String path) {
        return IntStream.range(0, crowd.size())
                .mapToLong(visitor -> passed(path, visitor))
                .max()
                .orElseThrow();
    }

    /** Every request to {@code /many} passed, and was charged exactly once. */
    public void assertChargedOnce(Node node) {
        assertThat(statuses("/many")).containsExactly(200);
        for (int visitor = 0; visitor < crowd.size(); visitor++) {
            assertThat(Cluster.MANY - node.count("remaining/many/" + crowd.address(visitor)))
                    .as("charges of visitor %d", visitor)
                    .isEqualTo(passed("/many", visitor));
        }
    }

    public Duration slowest() {
        return exchanges.stream()
                .map(Exchange::took)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Throws if any request got no response. */
    public void stop() {
        stopped = true;
        clients.forEach(CompletableFuture::join);
    }

    @Override
    public void close() {
        stopped = true;
    }

    @Override
    public String toString() {
        return exchanges.size() + " requests, the slowest " + slowest().toMillis() + " ms";
    }

    /** Returns how many requests it has made. */
    private int run(int visitor) {
        int i = 0;
        for (; i < MAX_REQUESTS_PER_CLIENT && !stopped; i++) {
            String path = paths.get((visitor + i) % paths.size());
            routing.readLock().lock();
            try {
                Node node = nodes.get((visitor + i / paths.size()) % nodes.size());
                long start = System.nanoTime();
                Answer answer = node.post(path, crowd.address(visitor));
                exchanges.add(new Exchange(node, path, visitor, answer, Duration.ofNanos(System.nanoTime() - start)));
            } finally {
                routing.readLock().unlock();
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        return i;
    }
}
