package dev.weir.it.cluster.server;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.internal.manage.RateLimiterMXBean;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Answers {@code /control/COMMAND/ARGUMENT...} with one value. */
@SuppressWarnings("serial")
final class ControlServlet extends HttpServlet {
    private static final int FILLERS = 256;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try {
            response.getWriter().print(run(request.getPathInfo().substring(1).split("/", 4)));
        } catch (MalformedObjectNameException e) {
            throw new ServletException(e);
        }
    }

    private Object run(String[] words) throws MalformedObjectNameException {
        RateLimiter limiter = RateLimitFilter.limiter(getServletContext());
        HazelcastInstance member =
                Hazelcast.getAllHazelcastInstances().iterator().next();
        return switch (words[0]) {
            case "members" -> member.getCluster().getMembers().size();
            case "settled" -> member.getPartitionService().isClusterSafe() && !bean().isDegraded();
            case "owned-shards" ->
                IntStream.range(0, Integer.getInteger("ratelimit.cluster.shards", 4))
                        .filter(shard -> member.getPartitionService()
                                .getPartition(shard)
                                .getOwner()
                                .localMember())
                        .count();
            case "round-trips" -> bean().getStoreRoundTrips();
            case "buckets" -> bean().getLiveBuckets();
            case "heap" -> {
                ManagementFactory.getMemoryMXBean().gc();
                yield ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            }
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

    /** Charges each key of a range once, faster than HTTP could, and counts those that passed. */
    private static long fill(RateLimiter limiter, String rule, int from, int to) {
        ForkJoinPool pool = new ForkJoinPool(FILLERS);
        try {
            return pool.submit(() -> IntStream.range(from, to)
                            .parallel()
                            .filter(key -> limiter.check(rule, "fill" + key).allowed())
                            .count())
                    .join();
        } finally {
            pool.shutdown();
        }
    }

    private static RateLimiterMXBean bean() throws MalformedObjectNameException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName name = server.queryNames(new ObjectName("dev.weir:type=RateLimiter,*"), null)
                .iterator()
                .next();
        return JMX.newMXBeanProxy(server, name, RateLimiterMXBean.class);
    }
}
