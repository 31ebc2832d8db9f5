package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.apps.endings.Login;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.kit.Call;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What a resource tells the filter, on the server's own Jakarta REST runtime. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RestContract {
    private App app;

    abstract Server server();

    @BeforeAll
    void deploy() throws IOException {
        app = server().deploy(
                        Wars.limitedPages("endings").withPackageOf(Login.class).withRest());
    }

    @AfterAll
    void undeploy() throws IOException {
        app.close();
    }

    @Test
    void anExceptionIsAFailureWhateverItIsMappedTo() {
        Call visitor = app.visitor();

        assertThat(visitor.post("/api/login/right").statuses(3)).containsOnly(200);
        assertThat(visitor.post("/api/login/marked").statuses(3)).containsOnly(200);
        assertThat(visitor.post("/api/login/wrong").statuses(3)).containsExactly(200, 200, 429);
    }

    @Test
    void aResourceSettlesItsCost() {
        assertThat(app.visitor().get("/api/login").statuses(3)).containsExactly(200, 200, 429);
    }

    /** A server that took them for beans or providers would say that it cannot load them. */
    @Test
    void theClassesForQuarkusStayAsleep() throws IOException {
        assertThat(app.visitor().get("/api/login").status()).isEqualTo(200);
        assertThat(app.log()).doesNotContainIgnoringCase("quarkus");
    }
}
