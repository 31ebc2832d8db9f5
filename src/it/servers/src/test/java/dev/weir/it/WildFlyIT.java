package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.apps.jackson.Account;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.it.harness.WildFly;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class WildFlyIT extends ServerContract {
    private static final String BY_JSON_B = "{\"a\":0,\"b\":0}";
    private static final String BY_JACKSON = "{\"b\":0,\"a\":0}";

    @Override
    Server newServer() throws IOException {
        return new WildFly();
    }

    private static War clustered(String name) throws IOException {
        return Wars.listed(name).withLibraries("com.hazelcast");
    }

    /** WildFly would drop JSON-B on seeing the Jackson annotations in Hazelcast's jar. */
    @Test
    void theApplicationKeepsJsonB() throws IOException {
        assertThat(json(clustered("json-b"))).isEqualTo(BY_JSON_B);
    }

    @Test
    void anApplicationWithJacksonsAnnotationsKeepsJackson() throws IOException {
        assertThat(json(clustered("annotated").withPackageOf(Account.class))).isEqualTo(BY_JACKSON);
    }

    @Test
    void anApplicationThatAsksForJacksonKeepsIt() throws IOException {
        String descriptor = """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
                  <context-param>
                    <param-name>resteasy.preferJacksonOverJsonB</param-name>
                    <param-value>true</param-value>
                  </context-param>
                </web-app>
                """;
        assertThat(json(clustered("asked").withFile("WEB-INF/web.xml", descriptor)))
                .isEqualTo(BY_JACKSON);
    }

    @Test
    void withoutHazelcastTheChoiceIsLeftAlone() throws IOException {
        assertThat(json(Wars.listed("plain"))).isEqualTo(BY_JSON_B);
        assertThat(json(Wars.listed("plain-annotated").withPackageOf(Account.class)))
                .isEqualTo(BY_JACKSON);
    }

    @Test
    void theAdministratorsChoiceOfJacksonStands() throws IOException {
        String attribute = "/subsystem=jaxrs:%s-attribute(name=resteasy-prefer-jackson-over-jsonb%s),reload";
        WildFly wildFly = (WildFly) server;
        wildFly.administer(attribute.formatted("write", ",value=true"));
        try {
            assertThat(json(clustered("chosen"))).isEqualTo(BY_JACKSON);
            assertThat(json(Wars.listed("chosen-plain"))).isEqualTo(BY_JACKSON);
        } finally {
            wildFly.administer(attribute.formatted("undefine", ""));
        }
    }

    /** The default configuration has no MicroProfile Health. */
    @Test
    void theReadinessCheckShowsWhereThereIsMicroProfileHealth() throws IOException {
        String extension = "/extension=org.wildfly.extension.microprofile.health-smallrye";
        String subsystem = "/subsystem=microprofile-health-smallrye";
        WildFly wildFly = (WildFly) server;
        wildFly.administer(extension + ":add," + subsystem + ":add(security-enabled=false),reload");
        try (App shop = server.deploy(Wars.shop("healthy"))) {
            assertThat(wildFly.management().get("/health/ready").send().body())
                    .contains("\"name\":\"weir/healthy\"", "\"degraded\":false");
            assertThat(shop.log()).doesNotContain("WELD-000411", "ERROR");
        } finally {
            wildFly.administer(subsystem + ":remove,reload");
        }
    }

    private String json(War war) throws IOException {
        try (App app = server.deploy(war)) {
            return app.call().get("/api/greeting/json").send().body();
        }
    }
}
