package dev.weir.it.rest;

import static org.awaitility.Awaitility.await;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.UUID;

/** A request that is in its handler, and stays there until it is ended. */
final class Job implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Call client;
    private final String controls;
    private final Socket socket;

    Job(Call client, String path) throws IOException {
        String name = UUID.randomUUID().toString();
        this.client = client;
        this.controls = "/controls/jobs/" + name;
        this.socket =
                client.get(path + "?job=" + name).with("Connection: close").open();
        await().atMost(PATIENCE).until(() -> client.get(controls).send().body().equals("true"));
    }

    Answer finish() throws IOException {
        end();
        return Answer.read(socket);
    }

    void hangUp() throws IOException {
        socket.close();
    }

    void end() {
        client.post(controls).send();
    }

    @Override
    public void close() throws IOException {
        end();
        hangUp();
    }
}
