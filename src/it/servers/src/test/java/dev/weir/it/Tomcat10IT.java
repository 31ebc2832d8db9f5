package dev.weir.it;

import dev.weir.it.harness.Server;
import dev.weir.it.harness.Tomcat;
import java.io.IOException;

class Tomcat10IT extends ServerContract {
    @Override
    Server newServer() throws IOException {
        return new Tomcat(10);
    }
}
