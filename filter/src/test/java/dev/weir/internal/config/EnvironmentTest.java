package dev.weir.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Rule;
import dev.weir.http.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentTest {
    @Test
    void everyKeyHasAVariable() {
        for (String key : Keys.all("sign-up", "contact-us")) {
            String variable = key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");

            assertThat(Variables.keyOf(variable, Set.of())).contains(key);
        }
    }

    @Test
    void theEnvironmentStandsBetweenParametersAndSystemProperties() {
        Values values = Sources.merge(
                List.of(Map.of("ratelimit.form.a", "parameter", "ratelimit.form.b", "parameter")),
                Map.of("RATELIMIT_FORM_B", "environment", "RATELIMIT_FORM_C", "environment", "PATH", "/bin"),
                Map.of("ratelimit.form.c", "system"),
                null);

        assertThat(values.text())
                .isEqualTo(Map.of(
                        "ratelimit.form.a",
                        "parameter",
                        "ratelimit.form.b",
                        "environment",
                        "ratelimit.form.c",
                        "system"));
    }

    @Test
    void anUnderscoreFindsTheNameThatAnotherSourceUses() {
        Values values = Sources.merge(
                List.of(Map.of("ratelimit.form.job.apply_now", "strict")),
                Map.of("RATELIMIT_FORM_JOB_APPLY_NOW", "relaxed", "RATELIMIT_RULE_SIGN_UP_DRY_RUN", "true"),
                Map.of("ratelimit.rule.sign_up.limit", "5/1m"),
                null);

        assertThat(values.text())
                .isEqualTo(Map.of(
                        "ratelimit.form.job.apply_now",
                        "relaxed",
                        "ratelimit.rule.sign_up.limit",
                        "5/1m",
                        "ratelimit.rule.sign_up.dry-run",
                        "true"));
    }

    @Test
    void whatAPlatformInjectsIsOnlyLoggedAndWithoutItsValue() {
        Map<String, String> injected =
                Map.of("RATELIMIT_SERVICE_HOST", "10.0.0.9", "RATELIMIT_CLUSTER_PORT", "tcp://10.0.0.9:5701");
        try (Log log = new Log()) {
            assertThat(Sources.merge(List.of(), injected, Map.of(), null).text())
                    .isEmpty();

            assertThat(log.containing("ignored"))
                    .singleElement()
                    .asString()
                    .contains(injected.keySet())
                    .doesNotContain("10.0.0.9");
        }
    }

    @Test
    void anEmptyVariableIsNoSetting(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("limits.properties"), "ratelimit.rule.login.path = /login");

        Values values = Sources.merge(
                List.of(Map.of("ratelimit.config", file.toString())),
                Map.of("RATELIMIT_RULE_LOGIN_PATH", "", "RATELIMIT_CONFIG", "", "RATELIMIT_RULE_OTHER_BAN", " "),
                Map.of(),
                null);

        assertThat(values.text())
                .isEqualTo(Map.of("ratelimit.config", file.toString(), "ratelimit.rule.login.path", "/login"));
    }

    @Test
    void aVariableTakesARulesPathAwayByTheWordOff() {
        Map<String, String> login =
                Keys.of(Rule.named("login").path("/login").methods("POST").limit("5/1m"));

        Values values = Sources.merge(List.of(login), Map.of("RATELIMIT_RULE_LOGIN_PATH", "off"), Map.of(), null);

        assertThat(Settings.read(values, "").rules().get(0).paths()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "RATELIMIT_TRUSTEDPROXIES, ratelimit.trusted-proxies",
        "RATELIMIT_RULE_SIGNUP_LIMIT, ratelimit.rule.sign-up.limit",
        "RATELIMIT_RULE_SIGNUP_DRYRUN, ratelimit.rule.sign-up.dry-run",
        "RATELIMIT_RULE_NEW_UNKNOWNLENGTHCOST, ratelimit.rule.new.unknown-length-cost",
        "RATELIMIT_FORM_12, ratelimit.form.12"
    })
    void aVariableMayDropDashesAsInSpringBoot(String variable, String key) {
        assertThat(Variables.keyOf(variable, Set.of("ratelimit.rule.sign-up.limit", "ratelimit.form.1-2")))
                .contains(key);
    }
}
