package dev.weir.internal.config;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.kit.Child;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.config.Config;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on SmallRye Config, which Quarkus and WildFly use. */
class MicroProfileSourceTest {
    private static final String PATH = "ratelimit.rule.login.path";

    @TempDir
    Path folder;

    @Test
    void profilesAndExpressionsApply() {
        Config config = config(
                Map.of("MP_CONFIG_PROFILE", "prod", "BASE", "/shop"),
                Map.of(
                        PATH,
                        "${BASE}/login, ${missing:/signin}",
                        "ratelimit.rule.login.limit",
                        "50/1m",
                        "%prod.ratelimit.rule.login.limit",
                        "5/1m",
                        "%prod.ratelimit.rule.login.ban",
                        "1h",
                        "%dev.ratelimit.enabled",
                        "false",
                        "ratelimit.allow",
                        "${missing:}",
                        "other.key",
                        "${missing}"));

        assertThat(MicroProfileSource.read(config, Map.of(), Map.of()).keys())
                .isEqualTo(Map.of(
                        PATH,
                        "/shop/login, /signin",
                        "ratelimit.rule.login.limit",
                        "5/1m",
                        "ratelimit.rule.login.ban",
                        "1h"));
    }

    @Test
    void anExpressionWithNoValueIsAnError() {
        Config config = config(Map.of(), Map.of(PATH, "${LOGIN_PATH}"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> MicroProfileSource.read(config, Map.of(), Map.of()))
                .withMessageContainingAll(PATH, "expression");
    }

    @Test
    void variablesThatAreNotInTheEnvironmentAreReadOnce() {
        Map<String, String> dotEnv = Map.of(
                "MP_CONFIG_PROFILE", "prod",
                "RATELIMIT_RULE_LOGIN_DRY_RUN", "true",
                "_PROD_RATELIMIT_TRUSTED_PROXIES", "private",
                "_DEV_RATELIMIT_EXTRA_HOPS", "1");

        assertThat(MicroProfileSource.read(config(dotEnv, Map.of()), Map.of(), Map.of()))
                .isEqualTo(new MicroProfileSource(
                        Map.of(),
                        Map.of("RATELIMIT_RULE_LOGIN_DRY_RUN", "true", "RATELIMIT_TRUSTED_PROXIES", "private")));
    }

    @Test
    void anEmptyVariableErasesNothing() {
        Map<String, String> environment = Map.of("RATELIMIT_RULE_LOGIN_PATH", "", "MP_CONFIG_PROFILE", "prod");
        Config config = config(environment, Map.of(PATH, "/dev", "%prod." + PATH, "${base}/login", "base", "/shop"));

        assertThat(MicroProfileSource.read(config, environment, Map.of()).keys())
                .isEqualTo(Map.of(PATH, "/shop/login"));
    }

    @Test
    void aRealProcessRanksItBetweenTheFileAndTheParameters() throws IOException {
        assertThat(run("no jar"))
                .contains("{ratelimit.form.a=file, ratelimit.form.b=microprofile, ratelimit.form.c=parameter,"
                        + " ratelimit.form.d=variable, ratelimit.form.e=system, ratelimit.rule.login.dry-run=true}")
                .containsOnlyOnce("RATELIMIT_SERVICE_HOST");
    }

    @ParameterizedTest
    @ValueSource(strings = {"smallrye", "smallrye|microprofile"})
    void aRealProcessNeedsNeitherAnImplementationNorTheApi(String absentJars) throws IOException {
        assertThat(run(absentJars))
                .contains("{ratelimit.form.a=file, ratelimit.form.b=file, ratelimit.form.c=parameter,"
                        + " ratelimit.form.d=variable, ratelimit.form.e=system, ratelimit.rule.login.dry-run=true}");
    }

    private String run(String absentJars) throws IOException {
        Files.writeString(folder.resolve("ratelimit.properties"), "ratelimit.form.a=file\nratelimit.form.b=file");
        Files.write(
                Files.createDirectory(folder.resolve("META-INF")).resolve("microprofile-config.properties"),
                List.of("b", "c", "d", "E").stream()
                        .map(id -> "ratelimit.form." + id + "=microprofile")
                        .toList());
        String classPath = Arrays.stream(Child.CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> !entry.matches(".*(" + absentJars + ").*\\.jar"))
                .collect(joining(File.pathSeparator, folder + File.pathSeparator, ""));
        ProcessBuilder java = Child.java(Child.QUICK, classPath, PrintKeys.class.getName());
        java.environment()
                .putAll(Map.of(
                        "RATELIMIT_FORM_D", "variable",
                        "RATELIMIT_RULE_LOGIN_DRY_RUN", "true",
                        "RATELIMIT_SERVICE_HOST", "10.0.0.9"));
        try (Child child = Child.start(java, folder.resolve("log"))) {
            child.awaitExit();
            return child.log();
        }
    }

    private static Config config(Map<String, String> environment, Map<String, String> file) {
        return new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withSources(new EnvConfigSource(environment, 300), new PropertiesConfigSource(file, "file", 100))
                .build();
    }

    static final class PrintKeys {
        private PrintKeys() {}

        public static void main(String[] arguments) {
            System.setProperty("ratelimit.form.e", "system");
            Values values =
                    Sources.read(List.of(Map.of("ratelimit.form.c", "parameter")), PrintKeys.class.getClassLoader());
            System.out.println(new TreeMap<>(values.text()));
        }
    }
}
