package dev.weir.it;

import dev.weir.it.harness.App;
import dev.weir.it.harness.War;
import dev.weir.kit.AdapterContract;
import dev.weir.kit.Call;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** The contract of every adapter, for a WAR on a server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DeployedAdapter extends AdapterContract {
    private App app;

    abstract App deploy() throws IOException;

    static War war(String name) throws IOException {
        return new War(name).withWeir().withSettings(SETTINGS);
    }

    @BeforeAll
    void start() throws IOException {
        app = deploy();
    }

    @AfterAll
    void stop() throws IOException {
        app.close();
    }

    @Override
    protected Call application() {
        return app.call();
    }
}
