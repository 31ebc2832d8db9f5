package dev.weir.bench.http;

import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Sample.Latency;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** A closed loop of requests, from one thread, over connections spread evenly over the nodes. */
final class Load {
    private static final long PATIENCE_MILLIS = 30_000;

    private final Selector selector;
    private final List<Connection> connections = new ArrayList<>();
    private final int nodes;
    private int singles;

    Load(List<Integer> ports, int connectionCount) {
        nodes = ports.size();
        try {
            selector = Selector.open();
            for (int i = 0; i < connectionCount; i++) {
                Connection connection = new Connection(ports.get(i % nodes));
                connection.channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, connection);
                connections.add(connection);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One request by itself. Each goes to the node after the last one's. */
    Response ask(byte[] request) {
        List<Response> responses = new ArrayList<>();
        exchange(List.of(connections.get(singles++ % nodes)), () -> request, (connection, response) -> {
            responses.add(response);
            return false;
        });
        return responses.get(0);
    }

    /** Sends each request once, and a few of them twice. */
    void sendAll(List<byte[]> requests) {
        int[] sent = {0};
        exchange(
                connections,
                () -> requests.get(sent[0]++ % requests.size()),
                (connection, response) -> sent[0] < requests.size());
    }

    /** One turn. Requests that are under way when time is up are waited for and counted, and so is their time. */
    Sample time(Supplier<byte[]> requests, int millis) {
        Histogram nanos = new Histogram(2);
        long[] admitted = {0};
        long cpuBefore = serverCpuNanos();
        long start = System.nanoTime();
        exchange(connections, requests, (connection, response) -> {
            long now = System.nanoTime();
            nanos.recordValue(now - connection.sentAtNanos());
            admitted[0] += response.admitted() ? 1 : 0;
            return now - start < TimeUnit.MILLISECONDS.toNanos(millis);
        });
        double seconds = (System.nanoTime() - start) / 1e9;
        double count = (double) nanos.getTotalCount();
        return new Sample(
                count / seconds, admitted[0] / count, Latency.of(nanos), (serverCpuNanos() - cpuBefore) / count);
    }

    private long serverCpuNanos() {
        long total = 0;
        for (int node = 0; node < nodes; node++) {
            total += Long.parseLong(
                    ask(Route.request("GET", CpuServlet.PATH, "")).body());
        }
        return total;
    }

    /** Keeps each connection busy for as long as {@code goOn} says so after its responses. */
    private void exchange(List<Connection> busy, Supplier<byte[]> requests, BiPredicate<Connection, Response> goOn) {
        try {
            for (Connection connection : busy) {
                connection.send(requests.get());
            }
            for (int waiting = busy.size(); waiting > 0; selector.selectedKeys().clear()) {
                if (selector.select(PATIENCE_MILLIS) == 0) {
                    throw new IOException("No response in " + PATIENCE_MILLIS + " ms");
                }
                for (SelectionKey key : selector.selectedKeys()) {
                    Connection connection = (Connection) key.attachment();
                    Response response = connection.read();
                    if (response != null && goOn.test(connection, response)) {
                        connection.send(requests.get());
                    } else if (response != null) {
                        waiting--;
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
