package dev.weir.it;

import dev.weir.it.harness.Jetty;
import dev.weir.it.harness.Payara;
import dev.weir.it.harness.Server;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class Payara7IT extends PayaraContract {
    @Override
    Server newServer() throws IOException {
        return new Payara(7);
    }

    @Test
    void sharesOneAllowanceWithJetty() throws IOException {
        assertSharesAllowancesWith(new Jetty());
    }
}
