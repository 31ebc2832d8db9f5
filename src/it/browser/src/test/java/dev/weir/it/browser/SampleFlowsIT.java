package dev.weir.it.browser;

import static java.util.regex.Pattern.quote;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sample.harness.ServerProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The sample's pages on two nodes. The limits under test refill over minutes, so a slow machine changes no count. */
class SampleFlowsIT {
    @TempDir
    static Path directory;

    @AutoClose
    private static ServerProcess one;

    @AutoClose
    private static ServerProcess two;

    @AutoClose
    private static Browser browser;

    @BeforeAll
    static void start() throws Exception {
        one = ServerProcess.sample(directory);
        two = ServerProcess.sample(directory);
        browser = new Browser();
    }

    @BeforeEach
    void openTheFrontPage() throws Exception {
        // One would do, but the other node may repeat a refusal for up to a second more.
        for (ServerProcess node : List.of(one, two)) {
            assertThat(node.asOwner("POST", "refill", "").statusCode()).isEqualTo(204);
        }
        browser.speak("en");
        browser.open(one.url("/"));
    }

    @Test
    void twoNodesShareOneAllowance() {
        int first = Math.min(one.port(), two.port());
        int second = Math.max(one.port(), two.port());

        send("signup", "Accepted by node " + first);
        browser.shows("#signup .left", "1 left");
        send("signup", "Accepted by node " + second);
        browser.shows("#signup .left", "0 left");
        send("signup", "Refused by node " + first);

        browser.shows("#signup .countdown", "Next in [345] min \\d+ s");
        browser.shows("#response", "(?s).*429 Too Many Requests.*Retry-After: \\d+.*rate_limited.*");
        browser.shows("#history td:nth-child(3)", quote("429 | 200 | 200"));
    }

    @Test
    void theCountdownEndsWhenTheNextSubmissionPasses() throws Exception {
        one.asOwner("PUT", "forms/contact", "custom 1/10s");
        browser.shows("#contact .tag", "custom 1/10s");

        send("contact", "Accepted .*");
        browser.shows("#contact .countdown", "Next in \\d+ s");
        browser.shows("#contact .countdown", "Ready again");
        browser.shows("#contact .left", "1 left");
        browser.find("#contact [value=fetch]").click();

        browser.shows("#history td:nth-child(3)", quote("200 | 200"));
    }

    @ParameterizedTest
    @CsvSource({
        "en-GB, en, Slow down, 24 hours",
        "ko-KR, ko, 잠시만 기다려 주세요, 24시간",
        "pt-BR, pt, Vá com calma, 24 horas",
        "de, en, Slow down, 24 hours"
    })
    void aBrowserPostEndsOnTheSlowDownPage(String spoken, String language, String title, String wait) {
        browser.speak(spoken);
        browser.find("#raffle [value=post]").click();
        browser.shows("h1, #left", quote("Received | 0"));
        browser.driver.navigate().back();
        browser.find("#raffle [value=post]").click();

        browser.shows("h1, strong", quote(title + " | " + wait));
        assertThat(browser.find("html").getDomAttribute("lang")).isEqualTo(language);
    }

    @Test
    void theTimelineFollowsItsControls() {
        browser.shows(".total b", quote("14 | 59 | 2 | 29"));

        browser.find("[name=millis][value='15000']").click();
        browser.shows(".total b", quote("120 | 120 | 7 | 120"));

        browser.type("#custom", "<b>1</b>/1m", Keys.ENTER);
        browser.shows("#timeline-error", ".*<b>1</b>.*");
    }

    @Test
    void theApiLimitsEachKey() {
        for (String expected : new String[] {"200 OK.*r=2;", "200 OK.*r=1;", "200 OK.*r=0;", "429 Too Many"}) {
            browser.find("#calls button").click();
            browser.shows("#api-response", "(?s).*" + expected + ".*");
        }
        browser.type("#calls input", "another-key", Keys.ENTER);
        browser.shows("#api-response b", "200 OK\\s*");
    }

    @Test
    void theOwnersChangeTakesEffectOnTheOtherNode() throws Exception {
        assertThat(two.send("POST", "/f/feedback", "").statusCode()).isEqualTo(200);
        browser.open(one.url("/owner.html#" + two.token()));
        browser.find("#feedback [value=custom]").click();

        browser.type("#feedback [name=limit]", "601", Keys.ENTER);
        browser.shows("#feedback .status", quote("601/1m is faster than the flood guard allows: at most 600/1m."));
        browser.shows("#feedback .tag", "relaxed");

        browser.find("#feedback option[value='1h']").click();
        browser.type("#feedback [name=limit]", "1", Keys.ENTER);
        browser.shows("#feedback .status", quote("Saved: 1 an hour."));

        browser.open(two.url("/"));
        browser.find("#nodes [value='" + two.port() + "']").click();
        send("feedback", "Accepted by node " + two.port());
        send("feedback", "Refused by node " + two.port());
    }

    @Test
    void aWrongTokenUnlocksNothing() {
        browser.open(two.url("/owner.html#wrong"));

        browser.shows("#sign-in .status", "That is not the token.*");
        assertThat(browser.find("#settings").isDisplayed()).isFalse();
    }

    @Test
    void aFormCanBeSentByKeyboardAlone() {
        browser.shows("#contact h2", "Contact");
        for (int tabs = 0; !browser.driver.switchTo().activeElement().getText().equals("Send"); tabs++) {
            assertThat(tabs).isLessThan(10);
            new Actions(browser.driver).sendKeys(Keys.TAB).perform();
        }
        new Actions(browser.driver).sendKeys(Keys.SPACE).perform();

        browser.shows("#contact .status", "Accepted .*");
    }

    @Test
    void thePagesFitASmallPhoneAndLoadNothingFromElsewhere() throws Exception {
        browser.driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 320, "height", 640, "deviceScaleFactor", 1, "mobile", false));
        try {
            send("raffle", "Accepted .*");
            assertFitsAndIsSelfContained();
            browser.open(one.url("/owner.html#" + one.token()));
            browser.shows("#raffle h2", "Raffle");
            assertFitsAndIsSelfContained();
        } finally {
            browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    private static void assertFitsAndIsSelfContained() {
        assertThat(browser.driver.executeScript(
                        "return document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .isEqualTo(0L);
        assertThat(
                        browser.driver.executeScript(
                                "return [...new Set(performance.getEntriesByType('resource').map(r => new URL(r.name).hostname))].join()"))
                .isEqualTo("127.0.0.1");
    }

    private static void send(String form, String status) {
        browser.find("#" + form + " [value=fetch]").click();
        browser.shows("#" + form + " .status", status);
    }
}
