package dev.weir.it.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.rest.dropwizard.Main;
import dev.weir.kit.Call;
import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class DropwizardIT {
    private static final String SERVER = """
            server:
              applicationConnectors: [{type: http, bindHost: 127.0.0.1, port: %d}]
              adminConnectors: [{type: http, bindHost: 127.0.0.1, port: 0}]
              requestLog: {appenders: []}
            """;

    /** Hazelcast is added only for a cluster. */
    private static ProcessBuilder command(Path folder, int port, String settings) throws IOException {
        Files.writeString(folder.resolve("ratelimit.properties"), settings);
        Files.writeString(folder.resolve("server.yml"), SERVER.formatted(port));
        List<String> classPath = new ArrayList<>(List.of(
                folder.toString(),
                Path.of("target", "shaded.jar").toAbsolutePath().toString()));
        if (settings.contains("ratelimit.cluster.")) {
            Stream.of(Child.CLASS_PATH.split(File.pathSeparator))
                    .filter(jar -> new File(jar).getName().startsWith("hazelcast"))
                    .forEach(classPath::add);
        }
        return Child.java(
                Child.QUICK, String.join(File.pathSeparator, classPath), Main.class.getName(), "server", "server.yml");
    }

    @Nested
    class InProcess extends JerseyContract {
        @Override
        Launcher launcher() {
            return DropwizardIT::command;
        }

        @Override
        Application start() {
            return Application.start(launcher(), Application.SETTINGS + """
                    ratelimit.rule.files.path = /files/*
                    ratelimit.rule.files.limit = 1/1h
                    ratelimit.rule.vault.path = /vault
                    ratelimit.rule.vault.limit = 2/1h
                    ratelimit.rule.vault.count = failures
                    """);
        }

        @Test
        void aPathRuleCoversAssetsToo() {
            assertThat(application.newVisitor().get("/files/a.txt").statuses(2)).containsExactly(200, 429);
        }

        @Test
        void theAnnotationLimitsAServlet() {
            assertThat(application.newVisitor().get("/report").statuses(2)).containsExactly(200, 429);
        }

        @Test
        void onlyWrongPasswordsCountUnderDropwizardsAuthentication() {
            Call vault = application.newVisitor().post("/vault");

            assertThat(vault.statuses(3)).containsOnly(401);
            assertThat(vault.with(Basic.header("ann", "right")).statuses(3)).containsOnly(303);
            assertThat(vault.with(Basic.header("ann", "wrong")).statuses(3)).containsExactly(401, 401, 429);
            assertThat(vault.with(Basic.header("ann", "right")).status()).isEqualTo(429);
        }
    }

    @Nested
    class InACluster extends StoreContract {
        @Override
        Application start() {
            return Application.start(DropwizardIT::command, Application.SETTINGS + Application.cluster(Ports.free()));
        }
    }
}
