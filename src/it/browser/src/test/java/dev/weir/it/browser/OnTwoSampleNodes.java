package dev.weir.it.browser;

import dev.weir.sample.harness.ServerProcess;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes of the sample and a browser, started anew for each class of tests. */
abstract class OnTwoSampleNodes {
    @TempDir
    static Path directory;

    @AutoClose
    static ServerProcess one;

    @AutoClose
    static ServerProcess two;

    @AutoClose
    static Browser browser;

    @BeforeAll
    static void start() throws Exception {
        one = ServerProcess.sample(directory);
        one.origin();
        two = ServerProcess.sample(directory);
        browser = new Browser();
    }
}
