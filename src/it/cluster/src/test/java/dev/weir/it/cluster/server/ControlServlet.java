package dev.weir.it.cluster.server;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Answers {@code /control/COMMAND/ARGUMENT...} with one value. It also has to run on the jars that UpgradeIT replaces. */
@SuppressWarnings("serial")
final class ControlServlet extends HttpServlet {
    private static final int FILLERS = 256;

    /** They stay, since starting so many threads can stop the whole JVM for a second. */
    private final ExecutorService fillers = Executors.newFixedThreadPool(FILLERS);

    @Override
    public void destroy() {
        fillers.shutdown();
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try {
            Object value = run(request.getPathInfo().substring(1).split("/", 4));
            response.getWriter().print(value);
        } catch (JMException e) {
            throw new ServletException(e);
        }
    }

    private Object run(String[] words) throws JMException {
        RateLimiter limiter = RateLimitFilter.limiter(getServletContext());
        return switch (words[0]) {
            case "health" -> health(words[1]);
            case "members" -> member().getCluster().getMembers().size();
            case "hazelcast" -> member().getCluster().getLocalMember().getVersion();
            case "safe" -> member().getPartitionService().isClusterSafe();
            case "owned-shards" -> shardsWithReplicaHere(0);
            case "copies" -> shardsWithReplicaHere(0) + shardsWithReplicaHere(1);
            case "heap" -> {
                ManagementFactory.getMemoryMXBean().gc();
                yield ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            }
            case "exhaust-heap" -> Hog.exhaustHeap(Duration.ofSeconds(Long.parseLong(words[1])));
            case "system-clock" -> System.currentTimeMillis();
            case "step-supplied-clock" -> ServerMain.CLOCK_AHEAD_MILLIS.addAndGet(Long.parseLong(words[1]));
            case "held" -> Application.HELD.get();
            case "remaining" -> limiter.peek(words[1], words[2]).remaining();
            case "fill" -> fill(limiter, words[1], Integer.parseInt(words[2]), Integer.parseInt(words[3]));
            case "reset" -> {
                limiter.reset(words[1], words[2]);
                yield true;
            }
            case "daily-form-cap" -> {
                System.setProperty("ratelimit.forms.whole-form", words[1] + "/1d");
                limiter.reload();
                yield true;
            }
            default -> throw new IllegalArgumentException(words[0]);
        };
    }

    /** Waits for a member that is starting. */
    private static HazelcastInstance member() {
        return Hazelcast.getAllHazelcastInstances().iterator().next();
    }

    /** Replica 0 is the owner's. Hazelcast's public interface does not tell who has the backup. */
    private static long shardsWithReplicaHere(int replica) {
        HazelcastInstance member = member();
        var node = ((HazelcastInstanceProxy) member).getOriginal().node;
        return IntStream.range(0, Integer.getInteger("ratelimit.cluster.shards", 1))
                .map(shard -> member.getPartitionService().getPartition(shard).getPartitionId())
                .mapToObj(id -> node.getPartitionService().getPartition(id).getReplicaAddress(replica))
                .filter(node.getThisAddress()::equals)
                .count();
    }

    /** Charges each key of a range once, faster than HTTP could, and counts those that passed. */
    private long fill(RateLimiter limiter, String rule, int from, int to) {
        AtomicInteger next = new AtomicInteger(from);
        Supplier<Long> filler = () -> IntStream.generate(next::getAndIncrement)
                .takeWhile(key -> key < to)
                .filter(key -> limiter.check(rule, "fill" + key).allowed())
                .count();
        List<CompletableFuture<Long>> passed = Stream.generate(() -> CompletableFuture.supplyAsync(filler, fillers))
                .limit(FILLERS)
                .toList();
        return passed.stream().mapToLong(CompletableFuture::join).sum();
    }

    private static Object health(String attribute) throws JMException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName name = server.queryNames(new ObjectName("dev.weir:type=RateLimiter,*"), null)
                .iterator()
                .next();
        return server.getAttribute(name, attribute);
    }
}
