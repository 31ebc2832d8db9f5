package dev.weir.bench.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * A kept-alive connection to Jetty on loopback, with one request under way at a time. It reads only as much HTTP as
 * Jetty's short responses need, since the load shares the machine with the servers and a full client would cost more
 * than they do.
 */
final class Connection {
    private static final String LENGTH = "\r\nContent-Length: ";

    final SocketChannel channel;
    private final ByteBuffer received = ByteBuffer.allocate(32 * 1024);
    private long sentAtNanos;

    Connection(int port) throws IOException {
        channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    void send(byte[] request) throws IOException {
        sentAtNanos = System.nanoTime();
        for (ByteBuffer unsent = ByteBuffer.wrap(request); unsent.hasRemaining(); ) {
            channel.write(unsent);
        }
    }

    long sentAtNanos() {
        return sentAtNanos;
    }

    /** Reads what has arrived, and returns the response once it is whole. */
    @Nullable
    Response read() throws IOException {
        if (channel.read(received) < 0) {
            throw new EOFException("The server closed a connection");
        }
        String text = new String(received.array(), 0, received.position(), ISO_8859_1);
        int headEnd = text.indexOf("\r\n\r\n");
        if (headEnd < 0 || text.length() < headEnd + 4 + bodyLength(text)) {
            return null;
        }
        received.clear();
        return new Response(text, headEnd);
    }

    private static int bodyLength(String text) {
        int field = text.indexOf(LENGTH);
        if (field < 0) {
            throw new IllegalStateException("A response has no Content-Length:\n" + text);
        }
        int start = field + LENGTH.length();
        return Integer.parseInt(text, start, text.indexOf('\r', start), 10);
    }
}
