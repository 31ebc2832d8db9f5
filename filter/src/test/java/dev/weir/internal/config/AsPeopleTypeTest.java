package dev.weir.internal.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A line that follows another tool's habits is read as it was meant, or refused with what to write. */
class AsPeopleTypeTest {
    private static final String RULE = "ratelimit.rule.a.limit = 5/1m\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            api.path = /api/                        => api.path = /api/*
            api.path = /                            => api.path = /*
            api.path = /api/**                      => api.path = /api/*
            rule.a.path = /orders/{id}/             => rule.a.path = /orders/{id}/*
            rule.a.path = /* & rule.a.exclude = /static/ => rule.a.path = /* & rule.a.exclude = /static/*
            rule.a.path = /a & rule.a.methods = *   => rule.a.path = /a
            rule.a.path[1] = /b & rule.a.path[0] = /a => rule.a.path = /a, /b
            rule.a.ban = PT1M                       => rule.a.ban = 1m
            rule.a.ban = 1h30m                      => rule.a.ban = 90m
            rule.a.dryRun = yes                     => rule.a.dry-run = true
            rule."a".dry_run = on                   => rule.a.dry-run = true
            store.timeout = 1.5s                    => store.timeout = 1500ms
            store.maxBuckets = 10k                  => store.max-buckets = 10000
            forms.path = false                      => forms.path = off
            forms.path = /x/{formId}/               => forms.path = /x/{formId}
            form[123] = strict                      => form.123 = strict
            form.[job.apply] = strict               => form.job.apply = strict
            """)
    void isReadAsItWasMeant(String typed, String meant) throws IOException {
        assertThat(read(lines(typed), UTF_8))
                .usingRecursiveComparison()
                .ignoringFields("values", "addresses")
                .isEqualTo(read(lines(meant), UTF_8));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            rule.a.path = /                => [/]
            rule.a.path = /odata/$metadata => [/odata/$metadata]
            rule.a.path = /Items(1), /@me  => [/Items(1), /@me]
            rule.a.path = /c%2B%2B/a%20b   => [/c++/a b]
            """)
    void aPathThatMeansItselfIsKept(String typed, String paths) throws IOException {
        assertThat(read(lines(typed), UTF_8).rules().get(0).paths()).hasToString(paths);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            rule.a.path = /login|/signup             => did you mean "/login, /signup"?
            rule.a.path = /users/<id>                => did you mean "/users/{id}"?
            rule.a.path = /users/<int:id>/[tab]      => did you mean "/users/{id}/{tab}"?
            rule.a.path = /api/.+                    => did you mean "/api/*"?
            rule.a.path = /login$                    => did you mean "/login"?
            rule.a.path = ^/login$                   => did you mean "/login"?
            rule.a.path = /users/\\d+                => no regular expression
            rule.a.path = /(login|signup)            => no regular expression
            rule.a.path = /login POST                => such as %20
            rule.a.path = /login ! note              => a comment needs a line of its own
            form.default = strict                    => set ratelimit.forms.default
            form.* = strict                          => set ratelimit.forms.default
            form.contact.preset = strict             => Set "ratelimit.form.contact" to
            form.contact.limit = 5/1m                => Set "ratelimit.form.contact" to
            form.path = /f/{formId}                  => ratelimit.forms.path
            form.contact = custom 5/1M               => minutes or months
            partition-secret = ${A_LONG_SECRETS_NAME} => set "RATELIMIT_PARTITION_SECRET"
            partition-secret = $A_LONG_SECRETS_NAME  => set "RATELIMIT_PARTITION_SECRET"
            rule.a.path = /${PREFIX}/login           => set "RATELIMIT_RULE_A_PATH"
            namespace = {{ .Values.name }}           => set "RATELIMIT_NAMESPACE"
            client-ip-header = HTTP_X_FORWARDED_FOR  => "X-FORWARDED-FOR"
            client-ip-header = REMOTE_ADDR           => not a header
            rule.a.key = header:HTTP_X_TEAM          => "X-TEAM"
            rule.b.limit = 100000/1M                 => For minutes, write 1m. For a month
            rule.a.ban = 1M                          => For minutes, write 1m. For a month, write 30d
            rule.b.limit = 5/1m; 20/1h               => use commas
            allow = 10.0.0.1; 10.0.0.2               => use commas
            """)
    void isRefusedWithWhatToWrite(String typed, String remedy) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(lines(typed), UTF_8))
                .withMessageContainingAll(Keys.PREFIX + typed.split(" = ", 2)[0], remedy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"RATELIMIT_FORM_DEFAULT", "RATELIMIT_FORM_CONTACT_PRESET"})
    void aVariableIsNotTakenForAFormEither(String variable) {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> Settings.read(Sources.merge(List.of(), Map.of(variable, "strict"), Map.of(), null), ""))
                .withMessageMatching(".*(set ratelimit.forms.default|Set \"ratelimit.form.contact\").*");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ; sign-in                             => A comment starts with #
            // sign-in                            => A comment starts with #
            export RATELIMIT_TRUSTED_PROXIES=private => with the key "ratelimit.trusted-proxies"
            export ratelimit.jmx=false            => written for a shell
            RATELIMIT_RULE_A_DRY_RUN=true         => with the key "ratelimit.rule.a.dry-run"
            [ratelimit]                           => starts a section
            ratelimit:                            => starts a section
            """)
    void aLineOfAnotherFormatIsNamedAsSuch(String line, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(line + "\n" + line + "2\n" + RULE, UTF_8))
                .withMessageContainingAll("limits.properties", cause);
    }

    @Test
    void aCommentMayBeInAnotherEncoding() throws IOException {
        assertThat(read("# Sécurité\n" + RULE + "# Café\n", ISO_8859_1).rules())
                .isEqualTo(read(RULE, UTF_8).rules());
    }

    @ParameterizedTest
    @CsvSource({
        "ratelimit.form.café = strict, ISO-8859-1",
        "ratelimit.rule.a.path = /café, ISO-8859-1",
        "ratelimit.jmx = false, UTF-16",
        "'# Limits', UTF-16LE",
        "'# Limits', UTF-16BE"
    })
    void aDamagedKeyOrValueNamesTheEncoding(String line, Charset charset) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(line + "\n" + RULE, charset))
                .withMessageContainingAll("limits.properties", "Save the file as UTF-8");
    }

    /** An ampersand starts another line. */
    private static String lines(String keys) {
        return RULE + Keys.PREFIX + keys.replace(" & ", "\n" + Keys.PREFIX);
    }

    private Settings read(String text, Charset charset) throws IOException {
        Path file = Files.writeString(folder.resolve("limits.properties"), text, charset);
        return Settings.read(Sources.only(Map.of("ratelimit.config", file.toString())), "");
    }
}
