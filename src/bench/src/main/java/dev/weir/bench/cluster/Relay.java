package dev.weir.bench.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/** A port on loopback that leads to another, and delays what passes in each direction as a long cable would. */
final class Relay implements AutoCloseable {
    /** With no bytes, the end of the stream. */
    private record Chunk(long dueNanos, ByteBuffer bytes) {}

    private interface Errand {
        void run() throws IOException, InterruptedException;
    }

    private final ServerSocket entrance;
    private final int target;
    private final long delayNanos;

    Relay(int target, Duration delay) {
        this.target = target;
        delayNanos = delay.toNanos();
        try {
            entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        start(entrance, () -> {
            while (!entrance.isClosed()) {
                connect(entrance.accept());
            }
        });
    }

    int port() {
        return entrance.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
    }

    private void connect(Socket near) throws IOException {
        try {
            Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
            carry(near, far);
            carry(far, near);
        } catch (IOException notListeningYet) {
            near.close();
        }
    }

    /** Reading goes on while earlier chunks wait, so that the link adds delay and does not narrow. */
    private void carry(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Chunk> underWay = new LinkedBlockingQueue<>();
        start(() -> underWay.add(chunk(new byte[0])), () -> {
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[64 << 10];
            for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                underWay.add(chunk(Arrays.copyOf(buffer, count)));
            }
        });
        start(to, () -> {
            for (Chunk chunk = underWay.take(); chunk.bytes().hasRemaining(); chunk = underWay.take()) {
                while (System.nanoTime() - chunk.dueNanos() < 0) {
                    LockSupport.parkNanos(chunk.dueNanos() - System.nanoTime());
                }
                to.getOutputStream().write(chunk.bytes().array());
            }
        });
    }

    private Chunk chunk(byte[] bytes) {
        return new Chunk(System.nanoTime() + delayNanos, ByteBuffer.wrap(bytes));
    }

    private static void start(Closeable afterwards, Errand errand) {
        Thread thread = new Thread(
                () -> {
                    try (afterwards) {
                        errand.run();
                    } catch (IOException | InterruptedException ended) {
                        // One end has hung up, which the other learns from the closing.
                    }
                },
                "relay");
        thread.setDaemon(true);
        thread.start();
    }
}
