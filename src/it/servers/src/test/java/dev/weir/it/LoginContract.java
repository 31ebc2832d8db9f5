package dev.weir.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.it.apps.identity.Passwords;
import dev.weir.it.apps.identity.basic.BasicMechanism;
import dev.weir.it.apps.identity.form.FormMechanism;
import dev.weir.it.apps.members.Members;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Logins that the server handles before any filter. The realm tells how many wrong passwords it has checked. */
abstract class LoginContract {
    private static final String MISSED = "was answered before Weir saw it";
    private static final String ACTION = "/j_security_check";
    private static final String WRONG = "wrong-password";
    private static final String CONSTRAINT = """
            <security-constraint>
              <web-resource-collection>
                <web-resource-name>members</web-resource-name><url-pattern>/members/*</url-pattern>
              </web-resource-collection>
              <auth-constraint><role-name>member</role-name></auth-constraint>
            </security-constraint>
            <security-role><role-name>member</role-name></security-role>
            """;
    private static final String BASIC =
            "<login-config><auth-method>BASIC</auth-method><realm-name>file</realm-name></login-config>";
    private static final String FORM = """
            <login-config>
              <auth-method>FORM</auth-method><realm-name>file</realm-name>
              <form-login-config>
                <form-login-page>/login-page</form-login-page><form-error-page>/failed-page</form-error-page>
              </form-login-config>
            </login-config>
            """;
    private static final String BASIC_RULES = """
            ratelimit.rule.login.path = /members/*
            ratelimit.rule.login.limit = 3/1h
            ratelimit.rule.login.count = failures
            """;
    private static final String FORM_RULES = """
            ratelimit.rule.login.path = /j_security_check
            ratelimit.rule.login.methods = POST
            ratelimit.rule.login.limit = 3/1h
            ratelimit.rule.login.count = failures
            ratelimit.rule.pin.path = /members/pin
            ratelimit.rule.pin.limit = 2/1h
            ratelimit.rule.pin.count = failures
            """;

    abstract Server server();

    @Test
    void basicGuessesAreRefusedBeforeTheRealmSeesThem() throws Exception {
        try (App app = server().deploy(members("basic", BASIC, BASIC_RULES))) {
            assertLimitsBasic(app, server()::wrongPasswords);
        }
    }

    @Test
    void formGuessesAreRefusedBeforeTheRealmSeesThem() throws Exception {
        try (App app = server().deploy(members("form", FORM, FORM_RULES))) {
            assertLimitsForm(app, server()::wrongPasswords);
        }
    }

    @Test
    void jakartaSecuritysBasicGuessesAreRefusedBeforeTheIdentityStoreSeesThem() throws Exception {
        try (App app = deployWithMechanism(members("security-basic", "", BASIC_RULES), BasicMechanism.class)) {
            assertLimitsBasic(app, () -> lines(app, Passwords.WRONG));
        }
    }

    @Test
    void jakartaSecuritysFormGuessesAreRefusedBeforeTheIdentityStoreSeesThem() throws Exception {
        try (App app = deployWithMechanism(members("security-form", "", FORM_RULES), FormMechanism.class)) {
            assertLimitsForm(app, () -> lines(app, Passwords.WRONG));
        }
    }

    /** A request without a password is left to the filter where it was placed, and so the challenge is missed. */
    @Test
    void besideADeclaredFilterGuessesAreLimitedAndWhatWeirMissesIsReportedOnce() throws Exception {
        try (App app = server().deploy(members("placed", Wars.declaredFilter("/*") + BASIC, BASIC_RULES))) {
            assertThat(basic(app.visitor(), WRONG).statuses(4)).containsExactly(401, 401, 401, 429);
            assertThat(app.log()).doesNotContain(MISSED);

            assertThat(app.visitor().get("/members/home").statuses(5)).containsOnly(401);
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(app.log()).containsOnlyOnce("under login " + MISSED));
        }
    }

    private static void assertLimitsBasic(App app, Callable<Long> wrongPasswords) throws Exception {
        Call visitor = app.visitor();
        for (int i = 0; i < 5; i++) {
            assertThat(visitor.get("/members/home").status()).isEqualTo(401);
            Answer welcome = basic(visitor, Server.PASSWORD).send();
            assertThat(welcome.body()).isEqualTo("hello ann");
            assertThat(welcome.header("RateLimit")).containsOnlyOnce("\"login\"");
        }

        long before = wrongPasswords.call();
        assertThat(Parallel.run(8, number -> basic(visitor, WRONG).status()))
                .containsExactlyInAnyOrder(401, 401, 401, 429, 429, 429, 429, 429);
        assertChecked(wrongPasswords, before + 3);
        assertRefused(basic(visitor, Server.PASSWORD).send());

        assertThat(List.of(app.visitor(), app.visitor(), app.visitor()))
                .map(other -> basic(other, Server.PASSWORD).get("/members/mine").status())
                .containsExactly(200, 200, 429);
        assertThat(app.log()).doesNotContain(MISSED);
    }

    private static void assertLimitsForm(App app, Callable<Long> wrongPasswords) throws Exception {
        Call visitor = app.visitor();
        Call signedIn = visitor;
        for (int i = 0; i < 5; i++) {
            signedIn = signIn(visitor);
        }

        long before = wrongPasswords.call();
        Call browser = inSession(visitor, visitor.get("/members/home").send());
        assertThat(form(browser, ACTION, WRONG).passesOf(6)).isEqualTo(3);
        assertChecked(wrongPasswords, before + 3);
        assertRefused(form(browser, ACTION, Server.PASSWORD).send());
        assertRefused(form(browser, "/members" + ACTION, WRONG).send());
        assertRefused(
                browser.get(ACTION + "?j_username=ann&j_password=" + WRONG).send());
        assertChecked(wrongPasswords, before + 3);

        // Being signed in already turns no failure into a success.
        assertThat(signedIn.post("/members/pin").statuses(3)).containsExactly(403, 403, 429);
        before = wrongPasswords.call();
        form(signIn(app.visitor()), ACTION, WRONG).statuses(6);
        assertThat(wrongPasswords.call() - before).isLessThanOrEqualTo(3);

        assertThat(List.of(app.visitor(), app.visitor(), app.visitor()))
                .map(other -> signIn(other).get("/members/mine").status())
                .containsExactly(200, 200, 429);
        assertThat(app.log()).doesNotContain(MISSED);
    }

    /**
     * Goes through the form as a browser does, and returns a call that has the session. With or without Weir, Jetty now
     * and then shows the form again to a client that is this quick.
     */
    private static Call signIn(Call visitor) {
        for (int attempt = 1; ; attempt++) {
            Answer page = visitor.get("/members/home").send();
            Answer redirect =
                    form(inSession(visitor, page), ACTION, Server.PASSWORD).send();
            assertThat(redirect.header("Location")).as("%s", redirect).contains("/members/home");
            Answer home =
                    inSession(visitor, page, redirect).get("/members/home").send();
            if (home.status() != 302 || attempt == 10) {
                assertThat(home.body()).isEqualTo("hello ann");
                return inSession(visitor, page, redirect, home);
            }
        }
    }

    private static Call inSession(Call visitor, Answer... answers) {
        String cookie = "";
        for (Answer answer : answers) {
            Matcher set = Pattern.compile("JSESSIONID=[^;,]+").matcher("" + answer.header("Set-Cookie"));
            while (set.find()) {
                cookie = set.group();
            }
        }
        return visitor.with("Cookie: " + cookie);
    }

    private static Call form(Call browser, String action, String password) {
        return browser.post(action).form("j_username=" + Server.USER + "&j_password=" + password);
    }

    static Call basic(Call visitor, String password) {
        byte[] credentials = (Server.USER + ":" + password).getBytes(UTF_8);
        return visitor.get("/members/home")
                .with("Authorization: Basic " + Base64.getEncoder().encodeToString(credentials));
    }

    private static void assertRefused(Answer answer) {
        assertThat(answer.status()).isEqualTo(429);
        assertThat(answer.retryAfter()).as("charged, and not merely held").isGreaterThan(60);
        assertThat(answer.body()).contains("rate_limited", answer.header("X-Request-Id"));
    }

    /** Some servers write their log from another thread. */
    private static void assertChecked(Callable<Long> wrongPasswords, long expected) {
        await().during(Duration.ofMillis(500))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(wrongPasswords.call()).isEqualTo(expected));
    }

    private static long lines(App app, String part) throws IOException {
        return app.log().lines().filter(line -> line.contains(part)).count();
    }

    private App deployWithMechanism(War war, Class<?> mechanism) throws IOException {
        assumeTrue(server().isFullPlatform(), "The server has no Jakarta Security");
        return server().deploy(war.withPackageOf(Passwords.class)
                .withPackageOf(mechanism)
                .withCdi());
    }

    private static War members(String name, String elements, String rules) throws IOException {
        return new War(name)
                .withWeir()
                .withPackageOf(Members.class)
                .withWebXml(CONSTRAINT + elements)
                .withSettings(rules)
                .withSettings("""
                        ratelimit.trusted-proxies = 127.0.0.1
                        ratelimit.rule.mine.path = /members/mine
                        ratelimit.rule.mine.limit = 2/1h
                        ratelimit.rule.mine.key = principal
                        """);
    }
}
