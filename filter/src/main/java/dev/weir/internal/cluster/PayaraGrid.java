package dev.weir.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.weir.internal.config.MemberAddress;
import java.net.URLEncoder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Payara's data grid as a directory. The grid cannot load an application's classes, so it gets neither buckets nor
 * listeners: only the address of each of Weir's members, as a string that expires unless it is written again.
 */
final class PayaraGrid implements Directory {
    /** Unlike the grid's JNDI name it cannot be changed, and it is there before the grid has started. */
    static final String CORE = "fish.payara.nucleus.hazelcast.HazelcastCore";

    private static final int LISTED_SECONDS = 20;

    private final String namespace;
    private volatile @Nullable String listed;

    PayaraGrid(String namespace) {
        this.namespace = URLEncoder.encode(namespace, UTF_8);
    }

    static boolean isOn() {
        return find() != null;
    }

    static boolean is(HazelcastInstance instance) {
        HazelcastInstance grid = find();
        return grid != null && grid.getName().equals(instance.getName());
    }

    /** Each application has a cluster of its own, since each may have another release of Weir. */
    String clusterName() {
        return "weir-" + grid().getConfig().getClusterName() + "-" + namespace;
    }

    /** The address at which the other instances reach this one. */
    String host() {
        return grid().getCluster()
                .getLocalMember()
                .getSocketAddress()
                .getAddress()
                .getHostAddress();
    }

    @Override
    public boolean isDeserted() {
        HazelcastInstance grid = find();
        return grid == null || grid.getCluster().getMembers().size() < 2;
    }

    /** Each writes before it reads, so of two that start together at least one sees the other. */
    @Override
    public List<MemberAddress> members(MemberAddress self) {
        IMap<String, String> addresses = addresses();
        listed = self.toString();
        addresses.set(self.toString(), "", LISTED_SECONDS, TimeUnit.SECONDS);
        return addresses.keySet().stream()
                .map(address -> MemberAddress.parse(address, self.port()))
                .toList();
    }

    @Override
    public void leave() {
        String address = listed;
        if (address != null && isOn()) {
            IMap<String, String> addresses = addresses();
            addresses.delete(address);
            if (addresses.isEmpty()) {
                addresses.destroy();
            }
        }
    }

    /** The grid starts threads as it needs them, as when it has to send something again to a member that is leaving. */
    @SuppressWarnings("unchecked")
    private IMap<String, String> addresses() {
        HazelcastInstance grid = grid();
        ServerCalls server = new ServerCalls(grid.getClass().getClassLoader());
        return server.through(
                IMap.class, server.through(HazelcastInstance.class, grid).getMap("dev.weir.members." + namespace));
    }

    private static HazelcastInstance grid() {
        HazelcastInstance grid = find();
        if (grid == null) {
            throw new IllegalStateException("Payara's data grid is off");
        }
        return grid;
    }

    /** An administrator can restart the grid, so it is never kept. Asking starts it. */
    private static @Nullable HazelcastInstance find() {
        try {
            Class<?> type = Class.forName(CORE);
            ServerCalls server = new ServerCalls(type.getClassLoader());
            Object core = server.call(type.getMethod("getCore"), null);
            if (core == null || !Boolean.TRUE.equals(server.call(type.getMethod("isEnabled"), core))) {
                return null;
            }
            return (HazelcastInstance) server.call(type.getMethod("getInstance"), core);
        } catch (ClassNotFoundException notPayara) {
            return null;
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new IllegalStateException(
                    "Weir cannot use Payara's data grid. Leave Hazelcast's jar out of the application, or set"
                            + " ratelimit.cluster.members, or ratelimit.cluster.data-grid = false.",
                    e);
        }
    }
}
