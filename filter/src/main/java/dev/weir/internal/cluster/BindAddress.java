package dev.weir.internal.cluster;

import dev.weir.internal.config.MemberAddress;
import dev.weir.internal.text.Text;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Picks the one address on which the member listens. */
final class BindAddress {
    private BindAddress() {}

    /** The configured address; else the listed member that is this machine; with no list, the host's own address. */
    static String choose(@Nullable String configured, List<MemberAddress> members, int port) {
        if (configured != null) {
            return local(configured)
                    .orElseThrow(() -> new IllegalArgumentException("ratelimit.cluster.bind = " + Text.quote(configured)
                            + ": expected one address of this machine, such as 10.0.0.5."));
        }
        if (members.isEmpty()) {
            try {
                return InetAddress.getLocalHost().getHostAddress();
            } catch (UnknownHostException e) {
                throw new IllegalArgumentException(
                        "This host's name has no address. Set ratelimit.cluster.bind, such as 10.0.0.5.", e);
            }
        }
        return members.stream()
                .sorted(Comparator.comparing(member -> member.port() != port))
                .flatMap(member -> local(member.host()).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("None of the members " + members + " is this machine."
                        + " Add it to ratelimit.cluster.members, or set ratelimit.cluster.bind, such as 10.0.0.5."));
    }

    /** The configured address; else the one that Payara's data grid has here. */
    static String beside(@Nullable String configured, String gridHost) {
        return configured != null
                ? choose(configured, List.of(), 0)
                : local(gridHost)
                        .orElseThrow(() -> new IllegalArgumentException("Payara's data grid is reached at " + gridHost
                                + ", which is not an address of this machine. Set ratelimit.cluster.bind, and"
                                + " ratelimit.cluster.port to a port that is forwarded too; or set"
                                + " ratelimit.cluster.data-grid = false."));
    }

    /** An address that is not this machine's, such as a public one, counts as free. */
    static boolean isFree(MemberAddress address) {
        try (ServerSocket socket = new ServerSocket(address.port(), 1, InetAddress.getByName(address.host()))) {
            return socket.isBound();
        } catch (IOException e) {
            return local(address.host()).isEmpty();
        }
    }

    private static Optional<String> local(String host) {
        try {
            InetAddress address = InetAddress.getByName(host);
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null
                    ? Optional.of(address.getHostAddress())
                    : Optional.empty();
        } catch (UnknownHostException | SocketException e) {
            // Another member's name need not resolve yet.
            return Optional.empty();
        }
    }
}
