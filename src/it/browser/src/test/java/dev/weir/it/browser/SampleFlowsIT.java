package dev.weir.it.browser;

import static java.util.regex.Pattern.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.sample.harness.ServerProcess;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The sample's pages on two nodes. The limits under test refill over minutes, so a slow machine changes no count. */
class SampleFlowsIT extends OnTwoSampleNodes {
    private static final String RAFFLE = "custom 1/1d cap 1000/1m";

    @BeforeEach
    void openTheFrontPage() {
        one.asOwner("PUT", "forms/raffle", RAFFLE);
        // One would do, but the other node may repeat a refusal for up to a second more.
        for (ServerProcess node : List.of(one, two)) {
            assertThat(node.asOwner("POST", "refill", "").status()).isEqualTo(204);
        }
        browser.speak("en");
        browser.useScreen(1280, 900);
        browser.open(one.url("/icon.svg"));
        browser.evaluate("sessionStorage.clear()");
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
        send("signup", "Refused by node " + first + ". Your limit for this form is spent.");

        browser.shows("#signup .countdown", "Next in [345] min \\d+ s");
        browser.shows("#response", "(?s).*429 Too Many Requests.*Retry-After: \\d+.*rate_limited.*");
        browser.shows("#history td:nth-child(3)", quote("429 | 200 | 200"));
    }

    @Test
    void theCountdownEndsWhenTheNextSubmissionPasses() {
        one.asOwner("PUT", "forms/contact", "custom 1/10s");
        browser.shows("#contact .tag", "custom 1/10s");

        send("contact", "Accepted .*");
        browser.shows("#contact .countdown", "Next in \\d+ s");
        browser.shows("#contact .countdown", "Ready");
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

        browser.type("#timeline [name=limit]", "ten", Keys.ENTER);
        browser.shows("#timeline [data-problem]", quote("Enter 1 to 600 a minute, in digits only."));
        browser.shows(".total b", quote("120 | 120 | 7"));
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
    void theOwnersChangeTakesEffectOnTheOtherNode() {
        assertThat(two.client().post("/f/feedback").status()).isEqualTo(200);
        browser.open(one.url("/owner.html#" + two.token()));
        browser.find("#feedback [value=custom]").click();

        browser.find("#feedback option[value='1h']").click();
        browser.type("#feedback [name=limit]", "1", Keys.ENTER);
        browser.shows("#feedback .actions .status", quote("Saved: 1 an hour."));

        browser.open(two.url("/"));
        browser.find("#nodes [value='" + two.port() + "']").click();
        send("feedback", "Accepted by node " + two.port());
        send("feedback", "Refused by node " + two.port() + ".*");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            limit | 1h  | ten   | Enter 1 to 1000 an hour, in digits only.
            limit | 1h  | 1,000 | Enter 1 to 1000 an hour, in digits only.
            limit | 1h  | ''    | Enter 1 to 1000 an hour, in digits only.
            limit | 10s | 0     | Enter 1 to 100 in 10 seconds, in digits only.
            cap   | 1h  | 1,000 | Enter 1 to 10000 a minute, in digits only.
            cap   | 1h  | 10001 | Enter 1 to 10000 a minute, in digits only.
            """)
    void aWrongNumberIsExplainedBesideItsField(String field, String window, String typed, String message) {
        openTheRafflesEditor();
        browser.find("#raffle option[value='" + window + "']").click();

        browser.type("#raffle [name=" + field + "]", typed, Keys.ENTER);

        browser.shows("#raffle [data-problem=" + field + "]", quote(message));
        browser.shows("#raffle .tag, #raffle .actions .status", quote(RAFFLE + " | Not saved."));
        browser.type("#raffle [name=" + field + "]", "7");
        browser.shows("#raffle [data-problem=" + field + "]", "");
    }

    @ParameterizedTest
    @CsvSource({"10s, 100", "1m, 600", "10m, 1000", "1h, 1000", "1d, 1000"})
    void theRangeThatAFieldNamesIsWeirs(String window, int most) {
        openTheRafflesEditor();
        browser.find("#raffle option[value='" + window + "']").click();

        browser.type("#raffle [name=limit]", String.valueOf(most + 1), Keys.ENTER);
        browser.shows("#raffle [data-problem=limit]", ".* to " + most + " .*");
        browser.type("#raffle [name=limit]", String.valueOf(most), Keys.ENTER);
        browser.shows("#raffle .actions .status", "Saved: " + most + " .*");

        assertThat(one.asOwner("PUT", "forms/raffle", "custom " + (most + 1) + "/" + window)
                        .status())
                .isEqualTo(400);
    }

    @Test
    void savedIsGoneOnceTheChoiceChanges() {
        openTheRafflesEditor();
        browser.type("#raffle [name=limit]", "2", Keys.ENTER);
        browser.shows("#raffle .actions .status", quote("Saved: 2 a day."));

        browser.find("#raffle [value=strict]").click();

        browser.shows("#raffle .actions .status", quote("Now 2 a day."));
    }

    @Test
    void aStaleTokenBringsItsFieldBack() {
        openTheRafflesEditor();
        browser.evaluate("sessionStorage.token = 'of-an-earlier-cluster'");

        browser.find("#refill button").click();

        browser.shows("#sign-in .status", "That is not the token.*");
        browser.type("#sign-in input", one.token(), Keys.ENTER);
        browser.shows("#raffle h2, #refill .status", quote("Raffle | "));
    }

    @Test
    void theCardsFollowARefillAndABrowserPost() {
        send("raffle", "Accepted .*");
        browser.shows("#raffle .left, #raffle .countdown", "0 left \\| Next in 2[34] h.*");

        one.asOwner("POST", "refill", "");
        browser.shows("#raffle .left, #raffle .countdown", quote("1 left | Ready"));

        browser.find("#raffle [value=post]").click();
        browser.shows("h1", "Received");
        browser.driver.navigate().back();
        browser.shows("#raffle :is(.left, .status, .countdown)", "0 left \\| Next in 2[34] h [0-9]+ min \\| ");
    }

    @Test
    void theLimitForAllVisitorsIsNamedWhenItRefuses() {
        one.asOwner("PUT", "forms/raffle", "custom 9/1d cap 1/1m");
        browser.shows("#raffle .left", "9 left");
        send("raffle", "Accepted .*");

        send("raffle", "Refused by node \\d+. The limit for all visitors together is spent.");

        browser.shows("#raffle .left, #raffle .countdown", "0 left \\| Next in \\d+ s");
    }

    @Test
    void theLimitAcrossFormsIsNamedWhenItRefuses() {
        one.asOwner("PUT", "forms/raffle", "custom 1000/1d");
        browser.shows("#raffle .tag", "custom 1000/1d");

        // A unit of this limit comes back every two seconds, so the button may have to be pressed again.
        await().atMost(Duration.ofMinutes(1)).pollInSameThread().until(() -> {
            one.client().post("/f/raffle").statuses(31);
            send("raffle", "(Accepted|Refused) .*");
            return browser.find("#raffle .status").getText().endsWith("Your limit across all forms is spent.");
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theBackButtonFindsTheChoicesAndTheirTotals(boolean kept) {
        String node = "#nodes [value='" + two.port() + "']";
        browser.find(node).click();
        browser.find("[name=millis][value='15000']").click();

        browser.leaveAndComeBack(one.url("/owner.html"), kept);

        browser.shows("#timeline label:has(:checked), .total b", quote("15 s | 120 | 120 | 7 | 120"));
        assertThat(browser.find(node).isSelected()).isTrue();
    }

    @Test
    void theApiShowsAMonthlyQuotaAndALimitOnReportsAtOnce() {
        browser.find("#calls [value$=export]").click();
        browser.shows("#api-response", "(?s).*200 OK.*\"export\";r=4;.*");

        browser.find("#calls [value$=report]").click();
        browser.shows("#api-response", "(?s)3 at once: 200, 200, 429.*concurrent-requests.*");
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
    void thePagesFitASmallPhoneAndLoadNothingFromElsewhere() {
        browser.useScreen(320, 640);
        send("raffle", "Accepted .*");
        assertFitsAndIsSelfContained();
        browser.open(one.url("/owner.html#" + one.token()));
        browser.shows("#raffle h2", "Raffle");
        assertFitsAndIsSelfContained();
    }

    @ParameterizedTest
    @ValueSource(strings = {"api/v1/search?q=con", "f/contact/frame"})
    void onAPhoneTheApisAnswerIsInView(String path) {
        browser.useScreen(320, 640);
        browser.shows("#raffle h2", "Raffle");

        browser.find("#calls [value='" + path + "']").click();

        browser.shows("#api-response b", "200 OK\\s*");
        assertThat(browser.evaluate("""
                [document.querySelector('#api-response b').getBoundingClientRect()]
                    .every((box) => box.top >= 0 && box.bottom <= innerHeight)""")).isEqualTo(true);
    }

    private static void assertFitsAndIsSelfContained() {
        assertThat(browser.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .isEqualTo(0L);
        assertThat(
                        browser.evaluate(
                                "[...new Set(performance.getEntriesByType('resource').map(r => new URL(r.name).hostname))].join()"))
                .isEqualTo("127.0.0.1");
    }

    private static void openTheRafflesEditor() {
        browser.open(one.url("/owner.html#" + one.token()));
        browser.shows("#raffle .tag", RAFFLE);
    }

    private static void send(String form, String status) {
        browser.find("#" + form + " [value=fetch]").click();
        browser.shows("#" + form + " .status", status);
    }
}
