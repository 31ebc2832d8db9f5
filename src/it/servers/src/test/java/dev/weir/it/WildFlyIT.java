package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.Visitor;
import dev.weir.it.harness.WildFly;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WildFlyIT extends ServerContract {
    @Override
    Server newServer() throws IOException {
        return new WildFly();
    }

    /** Hazelcast's jar has Jackson annotations, on which WildFly drops JSON-B unless it is told otherwise. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unrelated                       | {"b":0,"a":0}
            resteasy.preferJacksonOverJsonB | {"a":0,"b":0}
            """)
    void aContextParameterKeepsJsonB(String parameter, String json) throws IOException {
        String descriptor = """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
                  <context-param><param-name>%s</param-name><param-value>false</param-value></context-param>
                </web-app>
                """.formatted(parameter);
        try (App app = server.deploy(Wars.listed("json").withFile("WEB-INF/web.xml", descriptor))) {
            assertThat(new Visitor().get(app.uri("/api/greeting/json")).body()).isEqualTo(json);
        }
    }
}
