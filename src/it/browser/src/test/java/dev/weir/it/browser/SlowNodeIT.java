package dev.weir.it.browser;

import static java.util.regex.Pattern.quote;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sample.harness.ServerProcess;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The front page while another node starts or hangs. That splits the cluster, so this has nodes of its own. */
class SlowNodeIT {
    @Test
    void aNodeIsListedOnceItServesAndGivenUpWhenItHangs(@TempDir Path directory) throws Exception {
        try (ServerProcess one = ServerProcess.sample(directory);
                Browser browser = new Browser()) {
            String front = one.url("/");
            File registered = directory.resolve("data/nodes").toFile();
            ServerProcess two = ServerProcess.sample(directory);
            try (var jvm = two.jvm()) {
                jvm.await("it had taken its port", () -> registered.list().length == 2);
                jvm.pause();
                browser.open(front);
                browser.shows("#nodes label", String.valueOf(one.port()));

                jvm.resume();
                browser.find("#nodes [value='" + two.port() + "']").click();
                jvm.pause();

                // Selenium waits for a navigation that is under way, so the page itself notes what the status says.
                browser.evaluate("""
                        [document.querySelector('#feedback .status')].forEach((status) => {
                          window.said = [];
                          new MutationObserver(() => said.push(status.textContent)).observe(status, { childList: true });
                        })""");
                String pending = "Sending to node " + two.port() + "…";
                String givenUp = "Node " + two.port() + " does not answer.";
                browser.find("#feedback [value=fetch]").click();
                browser.shows("#feedback .status", quote(givenUp));
                browser.find("#feedback [value=post]").click();
                browser.shows("#feedback .status", quote(givenUp));

                assertThat(browser.evaluate("said.join(' ')"))
                        .isEqualTo(String.join(" ", pending, givenUp, pending, givenUp));
            }
        }
    }
}
