package dev.weir.internal.cluster;

import dev.weir.internal.config.MemberAddress;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;

/** Where a member learns of the others. It is asked before joining and every second after, and may block. */
interface Directory {
    /** The members that there should be now, with or without the one that asks. */
    List<MemberAddress> members(MemberAddress self);

    /** Whether a member would have nobody to meet, so that none need be started yet. */
    default boolean isDeserted() {
        return false;
    }

    /** Removes whatever asking has left in the directory. */
    default void leave() {}

    /** All the addresses of one name. Hazelcast's own look-up runs on a thread that outlives its member by a minute. */
    static Directory dns(String name, int port) {
        return self -> {
            try {
                return Arrays.stream(InetAddress.getAllByName(name))
                        .map(address -> new MemberAddress(address.getHostAddress(), port))
                        .toList();
            } catch (UnknownHostException e) {
                throw new IllegalStateException("ratelimit.cluster.dns = " + name + " has no address", e);
            }
        };
    }
}
