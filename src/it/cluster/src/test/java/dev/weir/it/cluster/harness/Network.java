package dev.weir.it.cluster.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Hosts in network namespaces, joined by a switch that leads nowhere else. Each also has a link of its own to the test,
 * which carries HTTP and is never cut. Needs root.
 */
public final class Network implements AutoCloseable {
    /** Tags the tests that need one. */
    public static final String TAG = "namespaces";

    /** An address on the switch that no host has. */
    public static final String VACANT = "10.99.0.254";

    private final int id = ThreadLocalRandom.current().nextInt(256);
    private final String name =
            "weir" + Integer.toHexString(ThreadLocalRandom.current().nextInt());
    private final List<Host> hosts = new ArrayList<>();

    public Network(int size) {
        Commands.run("""
                ip netns add %1$s
                ip -n %1$s link add switch up type bridge
                """.formatted(name));
        for (int i = 1; i <= size; i++) {
            String near = "198.18." + id + "." + (4 * i + 1);
            String far = "198.18." + id + "." + (4 * i + 2);
            Host host = new Host(List.of("ip", "netns", "exec", name + "-" + i), far, "10.99.0." + i, 5701);
            Commands.run("""
                    ns=%1$s-%2$d
                    ip netns add $ns
                    ip -n %1$s link add port%2$d up master switch type veth peer name eth0 netns $ns
                    ip link add $ns up type veth peer name web netns $ns
                    ip address add %3$s/30 dev $ns
                    ip -n $ns address add %4$s/30 dev web
                    ip -n $ns address add %5$s/24 dev eth0
                    for link in lo web eth0; do ip -n $ns link set $link up; done
                    ip -n $ns route add default via %6$s
                    """.formatted(name, i, near, far, host.memberAddress(), VACANT));
            hosts.add(host);
        }
    }

    public List<Host> hosts() {
        return hosts;
    }

    /** The host's packets vanish in both directions, and nobody is told. */
    public void isolate(Host host) {
        Commands.run("ip -n %s link set port%d nomaster".formatted(name, hosts.indexOf(host) + 1));
    }

    public void rejoin(Host host) {
        Commands.run("ip -n %s link set port%d master switch".formatted(name, hosts.indexOf(host) + 1));
    }

    /** Packets vanish in that one direction. */
    public void loseTraffic(Host from, Host to) {
        from.run("ip neighbour replace " + to.memberAddress() + " lladdr 02:00:00:00:00:01 dev eth0");
    }

    @Override
    public void close() {
        for (int i = 1; i <= hosts.size(); i++) {
            Commands.run("ip link delete %1$s-%2$d; ip netns delete %1$s-%2$d".formatted(name, i));
        }
        Commands.run("ip netns delete " + name);
    }
}
