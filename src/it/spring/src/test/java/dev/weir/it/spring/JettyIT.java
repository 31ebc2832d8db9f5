package dev.weir.it.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.spring.small.Small;
import dev.weir.kit.AdapterContract;
import dev.weir.kit.Call;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Boot with Jetty in Tomcat's place. */
class JettyIT {
    private static Boot boot;

    @BeforeAll
    static void start() throws IOException {
        boot = new Boot(
                Jar.without("jetty", Jar.SECURITY, Jar.DATABASE, Jar.ACTUATOR, Jar.JERSEY, Jar.HAZELCAST, Jar.TOMCAT),
                Map.of());
    }

    @AfterAll
    static void stop() {
        boot.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "framework"})
    void aClientCannotPickItsAddress(String strategy) {
        ForwardedHeaders.assertCannotBeForged(boot, strategy);

        assertThat(boot.log()).contains("Jetty started");
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class Filtered extends AdapterContract {
        private Call application;

        @BeforeAll
        void launch() {
            application = boot.start(Small.class, Endpoints.class, SETTINGS, PATHS);
        }

        @Override
        protected Call application() {
            return application;
        }
    }
}
