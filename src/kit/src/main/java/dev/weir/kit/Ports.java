package dev.weir.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Ports on loopback. */
public final class Ports {
    /** Below the ports that systems give to outgoing connections, one of which could take ours before it is bound. */
    private static final int FIRST = 10_000;

    private static final int RANGE = 22_000;

    /** Each JVM starts somewhere else, and hands no port out twice. */
    private static final AtomicInteger NEXT = new AtomicInteger(new SecureRandom().nextInt(RANGE));

    private Ports() {}

    /** Returns a port that is free now. */
    public static int free() {
        return free(1).get(0);
    }

    /** Returns ports that are free now, all different. */
    public static List<Integer> free(int count) {
        return IntStream.generate(() -> FIRST + Math.floorMod(NEXT.getAndIncrement(), RANGE))
                .limit(RANGE)
                .filter(Ports::isFree)
                .limit(count)
                .boxed()
                .toList();
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = listen(port)) {
            return socket.isBound();
        } catch (BindException taken) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ServerSocket listen(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }
}
