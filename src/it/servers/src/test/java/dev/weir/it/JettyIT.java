package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.harness.App;
import dev.weir.it.harness.Jetty;
import dev.weir.it.harness.Server;
import dev.weir.jaxrs.ClientPacing;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class JettyIT extends ServerContract {
    @Override
    Server newServer() throws IOException {
        return new Jetty();
    }

    /** Five calls pass at once and the other 45 at five a second, so the least possible time is nine seconds. */
    @Test
    void aPacedClientIsNeverRefused() throws IOException {
        try (App app = server.deploy(Wars.pages("paced")
                        .withSettings("ratelimit.rule.paced.path = /page/*\nratelimit.rule.paced.limit = 5/1s"));
                Client client = ClientBuilder.newClient().register(new ClientPacing().withRetries(0))) {
            assertThat(client.target(app.uri("/f/warm-up")).request().get(String.class))
                    .isEqualTo("ok");
            long start = System.nanoTime();
            for (int call = 1; call <= 50; call++) {
                assertThat(client.target(app.uri("/page/one")).request().get(String.class))
                        .isEqualTo("ok");
            }
            System.out.printf(
                    "50 paced calls took %.2f times the least possible time%n", (System.nanoTime() - start) / 9e9);
        }
    }
}
