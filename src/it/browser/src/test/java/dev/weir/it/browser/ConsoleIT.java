package dev.weir.it.browser;

import static java.util.regex.Pattern.quote;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The console as the sample mounts it. Clients come to the first node, and the owner looks at the second. */
class ConsoleIT extends OnTwoSampleNodes {
    private static final String KEY = "wk_7c1e55d0a2b84f3a9f3a";

    @BeforeEach
    void openTheConsole() {
        assertThat(one.asOwner("POST", "refill", "").status()).isEqualTo(204);
        browser.useScreen(1280, 900);
        browser.open(two.url("/owner.html#" + two.token()));
        browser.shows("#console", "Open the console");
        browser.find("#console").click();
        browser.shows("#refused .empty", "Nobody is being refused.*");
    }

    @Test
    void aClientBlockedOnOneNodeIsFoundByItsRequestIdOnTheOtherAndUnblockedByKeyboard() {
        String requestId = block().header("X-Request-Id");

        browser.type("#look-up input", requestId, Keys.ENTER);
        browser.shows("#result tbody th, #result td:nth-child(2)", quote("****9f3a | export"));
        browser.shows("#result :focus", "Result of the look-up");
        new Actions(browser.driver).sendKeys(Keys.TAB, Keys.ENTER).perform();

        browser.shows(".notice, #refused .empty", "The client has a full allowance.* \\| Nobody is being refused.*");
        assertThat(export().status()).isEqualTo(200);
    }

    @Test
    void withoutTheTokenThereIsNothing() {
        browser.driver.manage().deleteAllCookies();
        browser.driver.navigate().refresh();

        assertThat(browser.driver.getPageSource()).doesNotContain("Refused now");
        Answer guess = two.client().get("/console").with("Cookie: owner=guess").send();
        assertThat(guess.status()).isEqualTo(403);
        assertThat(guess.body()).isEmpty();
    }

    @Test
    void aFormOnAnotherOriginUnblocksNobodyThoughTheCookieGoesWithIt() {
        block();
        browser.driver.navigate().refresh();
        String id = browser.find("#refused [name=unblock]").getDomAttribute("value");

        browser.open(one.url("/owner.html"));
        browser.evaluate("document.body.innerHTML = '<form method=post action=" + two.url("/console")
                + "><button name=unblock value=" + id + ">Go</button></form>'");
        browser.find("button").click();

        browser.shows("body", "(?s).*403.*");
        assertThat(export().status()).isEqualTo(429);
    }

    @Test
    void itExplainsARequestAndShowsBothNodes() {
        browser.type("#explain input", "/api/v1/export", Keys.ENTER);

        browser.shows("#result tbody th", quote("api | export"));
        browser.shows("#health", "2 nodes, healthy");
    }

    @Test
    void itFitsAPhoneAndLoadsNothing() {
        block();
        browser.useScreen(320, 640);
        browser.driver.navigate().refresh();

        browser.shows("#refused td button", "Unblock");
        assertThat(browser.find("thead").isDisplayed()).as("the style applies").isFalse();
        assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    private static Answer block() {
        assertThat(export().passesOf(5)).isEqualTo(5);
        return export().send();
    }

    private static Call export() {
        return one.client().get("/api/v1/export").with("X-API-Key: " + KEY);
    }
}
