package dev.weir.it.rest;

import dev.weir.it.rest.jersey.Main;
import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;

class JerseyIT {
    private static ProcessBuilder command(Path folder, int port, String settings) throws IOException {
        ProcessBuilder command = Child.java(Child.QUICK, Child.CLASS_PATH, Main.class.getName(), String.valueOf(port));
        command.environment()
                .put(
                        "RATELIMIT_CONFIG",
                        Files.writeString(folder.resolve("limits"), settings).toString());
        return command;
    }

    @Nested
    class InProcess extends JerseyContract {
        @Override
        Launcher launcher() {
            return JerseyIT::command;
        }
    }

    @Nested
    class InACluster extends StoreContract {
        @Override
        Application start() {
            return Application.start(JerseyIT::command, Application.SETTINGS + Application.cluster(Ports.free()));
        }
    }
}
