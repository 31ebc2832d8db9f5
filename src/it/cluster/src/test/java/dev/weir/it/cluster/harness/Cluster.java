package dev.weir.it.cluster.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Ports;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The nodes of one test, with Weir's defaults but for the options that the test gives. Closing kills them. */
public final class Cluster implements AutoCloseable {
    /** The allowance at {@code /few}, of which nothing refills during a test. */
    public static final int FEW = 5;

    /** The allowance at {@code /many}, and for failures at {@code /login}. A unit takes an hour to refill. */
    public static final int MANY = 8760;

    /** Tests of exactness use it, so that a pause of the test machine cannot pass for a fault. */
    public static final String LONG_DEADLINE = "-Dratelimit.store.timeout=1m";

    private static final List<String> COMMON = List.of(
            "-Xmx1g",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseG1GC",
            "-XX:-UsePerfData",
            "-Djava.util.logging.SimpleFormatter.format=%1$tT.%1$tL %4$s %5$s%6$s%n",
            "-Dratelimit.trusted-proxies=127.0.0.1,198.18.0.0/16",
            "-Dratelimit.rule.few.path=/few",
            "-Dratelimit.rule.few.limit=" + FEW + "/1d",
            "-Dratelimit.rule.many.path=/many",
            "-Dratelimit.rule.many.limit=" + MANY + "/365d",
            "-Dratelimit.rule.login.path=/login",
            "-Dratelimit.rule.login.limit=" + MANY + "/365d",
            "-Dratelimit.rule.login.count=failures");

    private final String name;
    private final List<Host> hosts;
    private final List<String> options;
    private final List<Node> started = new ArrayList<>();

    /** @param name for the logs */
    public Cluster(String name, List<Host> hosts, String... options) {
        this.name = name;
        this.hosts = hosts;
        this.options = List.of(options);
    }

    public static Cluster onLoopback(String name, int size, String... options) {
        return new Cluster(
                name,
                Ports.free(size).stream()
                        .map(port -> Host.loopback("127.0.0.1", port))
                        .toList(),
                options);
    }

    public static ConditionFactory patiently() {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100));
    }

    /** Waits until the nodes are one cluster, every shard has its backup, and all count together. */
    public static void awaitSettled(List<Node> nodes) {
        // A node that is merging has no member to ask.
        patiently()
                .ignoreExceptions()
                .untilAsserted(() -> nodes.forEach(node -> {
                    assertThat(node.count("members")).isEqualTo(nodes.size());
                    assertThat(node.control("safe")).isEqualTo("true");
                    assertThat(node.isInOutage()).isFalse();
                }));
    }

    public static void sleep(Duration time) {
        try {
            Thread.sleep(Math.max(0, time.toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** The node whose loss matters most. */
    public static Node owningMostShards(List<Node> nodes) {
        return nodes.stream()
                .max(Comparator.comparing(node -> node.count("owned-shards")))
                .orElseThrow();
    }

    public List<Host> hosts() {
        return hosts;
    }

    /** Starts a node on every host at the same moment. */
    public List<Node> startAll() {
        return startFirst(hosts.size());
    }

    public List<Node> startFirst(int count) {
        List<Node> nodes = new ArrayList<>();
        IntStream.range(0, count).forEach(index -> nodes.add(launch(index)));
        nodes.forEach(Node::awaitServing);
        awaitSettled(nodes);
        return nodes;
    }

    /** Starts a node on that host, without waiting. Its own options override the cluster's. */
    public Node launch(int index, String... own) {
        return launch(hosts.get(index), own);
    }

    public Node launch(Host host, String... own) {
        List<String> all = new ArrayList<>(COMMON);
        all.add("-Dratelimit.cluster.port=" + host.memberPort());
        all.addAll(options);
        all.addAll(List.of(own));
        if (all.stream().noneMatch(option -> option.matches("-Dratelimit.cluster.(members|dns)=.*"))) {
            all.add("-Dratelimit.cluster.members="
                    + hosts.stream().map(Host::member).collect(joining(",")));
        }
        Node node = new Node(host, all, Path.of("target", "logs", name + "-" + started.size() + ".log"));
        started.add(node);
        return node;
    }

    @Override
    public void close() {
        started.forEach(Node::kill);
    }
}
