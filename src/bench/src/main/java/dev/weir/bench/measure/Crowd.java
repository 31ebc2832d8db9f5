package dev.weir.bench.measure;

import java.util.SplittableRandom;
import java.util.function.ToIntFunction;

/** Who sends the requests: clients numbered from 0 to below {@code size}, and how the next one is picked. */
public record Crowd(int size, ToIntFunction<SplittableRandom> next) {
    /** A client that belongs to no crowd, whose allowance is spent before a flood is measured. */
    public static final int FLOODER = 0xFF_FFFE;

    public static final Crowd FLOOD = new Crowd(0, random -> FLOODER);

    public static Crowd uniform(int size) {
        return new Crowd(size, random -> random.nextInt(size));
    }

    /** Popularity falls as 1/rank: ranks 1, 2 to 3, 4 to 7 and so on each send the same share. */
    public static Crowd skewed(int size) {
        int octaves = 31 - Integer.numberOfLeadingZeros(size);
        return new Crowd(size, random -> {
            int first = 1 << random.nextInt(octaves);
            return first + random.nextInt(first);
        });
    }

    /** A new string on each call, like one read from a request: no side finds its hash code already worked out. */
    public static String key(int client) {
        return "user-" + client;
    }

    public static String ipv4(int client) {
        return "11." + (client >>> 16) + "." + (client >>> 8 & 255) + "." + (client & 255);
    }

    /** Each client has a /56 of its own. */
    public static String ipv6(int client) {
        return "2001:db8:" + Integer.toHexString(client >>> 8 & 0xFFFF) + ":"
                + Integer.toHexString((client & 0xFF) << 8) + ":8a2e:370:7334:1f";
    }
}
