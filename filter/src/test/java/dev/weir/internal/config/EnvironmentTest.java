package dev.weir.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.http.Log;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
    @Test
    void everyKeyHasAVariable() {
        for (String key : Keys.all("sign-up", "contact-us")) {
            String variable = key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");

            assertThat(Keys.fromEnvironment(variable, Set.of())).contains(key);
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
    void aRealProcessReadsItsEnvironment() throws Exception {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                PrintRules.class.getName());
        java.environment().put("RATELIMIT_RULE_LOGIN_LIMIT", "7/min");

        assertThat(java.redirectErrorStream(true).start().inputReader(UTF_8).lines())
                .contains("login [7/1m]");
    }

    static final class PrintRules {
        private PrintRules() {}

        public static void main(String[] arguments) {
            Settings.read(Sources.read(List.of(), PrintRules.class.getClassLoader()), "")
                    .rules()
                    .forEach(rule -> System.out.println(rule.name() + " " + rule.limits()));
        }
    }
}
