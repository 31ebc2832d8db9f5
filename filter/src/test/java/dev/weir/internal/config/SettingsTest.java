package dev.weir.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.http.Docs;
import dev.weir.internal.text.ThrottledLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final String LOGIN =
            "ratelimit.rule.login.path = /login\nratelimit.rule.login.limit = 100/1m, 500/1h\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFratelimit.rule.login.path=/login\r\nratelimit.rule.login.limit=100/min,500/hour\r\n",
                "  RateLimit.Rule.Login.Path : /login  \rRATELIMIT.RULE.LOGIN.LIMIT\t100 / Minute , 500 per hour,",
                "# Sign-in\n\nratelimit.rule.login.path\u00A0=\u00A0/login\nratelimit.rule.login.limit = 100/60s, \\\n  500/60 minutes",
                "ratelimit.rule.login.key = IP\nratelimit.rule.login.dry-run = No\nratelimit.rule.login.ban =\n" + LOGIN
                        + LOGIN
            })
    void filesAsPeopleTypeThemMeanTheSame(String typed) throws IOException {
        assertThat(read(typed).rules()).isEqualTo(read(LOGIN).rules());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            enabled                     | maybe              | true or false
            namespace                   | shop # ours        | comment
            trusted-proxies             | proxy.local        | 10.0.0.0/8
            trusted-proxies             | 10.0.0.0/33        | 10.0.0.0/8
            allow                       | 10.*               | 10.0.0.0/8
            client-ip-header            | X-Real-IP, Forwarded | letters, digits and dashes
            extra-hops                  | -1                 | from 0 to 10
            ipv6-prefix                 | /64                | from 16 to 128
            headers                     | draft-7            | draft-11, draft-12, draft-6, x-ratelimit, none
            headers                     | draft-11, draft-6  | choose one
            headers                     | none, draft-6      | cannot be combined
            headers                     | ,                  | no item
            cors.origins                | example.com        | https://example.com
            cors.origins                | https://*.a.com    | https://example.com
            cors.origins                | https://a.com;b    | https://example.com
            forms.path                  | /f/{id}            | {formId}
            forms.default               | lenient            | standard, relaxed
            forms.flood-guard           | 600                | 100/1m
            form.poll                   | custom 101/10s     | 100/10s
            api.limit                   | 50/1m              | only with ratelimit.api.path
            store.timeout               | 500                | such as 15m
            store.on-failure            | open               | local, allow, reject
            cluster.members             | 10.0.0.5:99999     | 10.0.0.5:5701
            rule.login.limit            | 0/1m               | from 1
            rule.login.limit            | 1,000/1h           | 1000/1h
            rule.login.limit            | 5/1m, 9/60s        | different windows
            rule.login.path             | login              | starts with /
            rule.login.path             | "/login"           | without quotes
            namespace                   | 'shop'             | without quotes
            rule.login.path             | /users/:id         | /orders/{id}
            rule.login.path             | /api/**/x          | /api/*
            rule.login.path             | /%7B               | /api/*
            rule.login.path             | /{a}/{a}           | /orders/{id}
            rule.login.path             | /a; /b             | commas
            rule.login.path             | /a /b              | commas
            rule.login.path             | /login // sign-in  | comment
            rule.login.methods          | PSOT               | POST
            rule.login.key              | cookie:id          | header:NAME
            rule.login.key              | path:id            | has no {id}
            rule.login.key              | ip + resolver:a    | cannot be joined
            rule.login.cost             | 101                | from 1 to 100
            rule.login.failure-statuses | 401                | only with count = failures
            rule.login.unknown-length-cost | 5               | only with cost = content-bytes
            rule.login.ban              | forever            | such as 15m
            rule.log/in.limit           | 5/1m               | not a rule name
            rule.login.limit            | off                | a rule needs limits
            rule.login.limit            | 5/month, 9/calendar-month | different windows
            rule.login.concurrent       | 0                  | from 1 to 1000000
            rule.login.confirm          | later              | before, after
            forms.flood-guard           | 600/month          | refills smoothly
            forms.schema                | 2 concurrent       | refills smoothly
            time-zone                   | Europe/Lisboa      | Europe/Lisbon
            cluster.shards              | 0                  | from 1 to 256
            rule.schema.limit           | 5/1m               | rename
            """)
    void aWrongValueIsReportedWithItsKeyAndWhatIsAllowed(String key, String value, String allowed) {
        Map<String, String> keys =
                new HashMap<>(Map.of("ratelimit.rule.login.path", "/login", "ratelimit.rule.login.limit", "100/1m"));
        keys.put(Keys.PREFIX + key, value);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.read(Sources.only(keys), ""))
                .withMessageContainingAll(Keys.PREFIX + key + " = \"" + value + "\"", allowed);
    }

    @ParameterizedTest
    @CsvSource({
        "ratelimit.trusted-proxy, private, ratelimit.trusted-proxies",
        "ratelimit.forms.pth, /f/{formId}, ratelimit.forms.path",
        "ratelimit.forms.defualt, strict, ratelimit.forms.default",
        "ratelimit.forms.contact, strict, ratelimit.form.contact",
        "ratelimit.rules.login.limit, 5/1m, ratelimit.rule.login.limit",
        "ratelimit.rule.login.method, POST, ratelimit.rule.login.methods",
        "rate-limit.enabled, false, ratelimit.enabled"
    })
    void anUnknownKeyIsReportedWithTheNearest(String key, String value, String nearest) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(key + " = " + value))
                .withMessageContainingAll(key, value, "The nearest known key is " + nearest + ".");
    }

    @Test
    void aRuleNeedsALimitAndItsMethodsNeedAPath() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("ratelimit.rule.a.path = /a"))
                .withMessageContaining("ratelimit.rule.a.limit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("ratelimit.rule.a.limit = 1/1m\nratelimit.rule.a.methods = POST"))
                .withMessageContaining("only with ratelimit.rule.a.path");
    }

    @Test
    void aPortNeedsAMemberWhichTheDataGridMayStart() throws IOException {
        ClusterSettings cluster = read("ratelimit.cluster.port = 5801").store().cluster();

        assertThat(cluster.port()).isEqualTo(5801);
        assertThat(cluster.grid()).isTrue();
        assertThat(cluster.chosenShards()).isNull();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("ratelimit.cluster.port = 5801\nratelimit.cluster.data-grid = off"))
                .withMessageContaining("only with ratelimit.cluster.members");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100/1m                     | [600/1m]
            5000/1h, 10/1s             | [30000/1h, 60/1s]
            100000/month, 2 concurrent | [600000/30d]
            1000000000000000/calendar-day | [86400000000000/1d]
            2 concurrent               | [600/1m]
            off                        | [600/1m]
            """)
    void theGuardIsSixTimesTheApisLimits(String limit, String guards) throws IOException {
        RuleSettings api = read("ratelimit.api.path = /api/*\nratelimit.api.limit = " + limit)
                .rules()
                .get(0);

        assertThat(api.guards()).hasToString(guards);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ban = 1h", "concurrent = 2", "count = failures"})
    void whatNeedsTheAnswerFirstCannotBeConfirmedAfter(String option) throws IOException {
        String after = LOGIN + "ratelimit.rule.login.confirm = after\n";

        assertThat(read(after).rules().get(0).confirmsAfter()).isTrue();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(after + "ratelimit.rule.login." + option))
                .withMessageContainingAll("ratelimit.rule.login.confirm", "cannot be combined");
    }

    @Test
    void theTimeZoneChangesOnlyWithARestart() throws IOException {
        Settings seoul = read("ratelimit.time-zone = asia/seoul");

        assertThat(seoul.zone()).isEqualTo(ZoneId.of("Asia/Seoul"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> seoul.checkReplaceableBy(read("")))
                .withMessageContaining("ratelimit.time-zone");
    }

    @Test
    void aKeySetTwiceInOneFileIsReported() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("ratelimit.form.Contact = strict\nratelimit.form.contact = relaxed"))
                .withMessageContaining("set twice");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ratelimit.partition-secret = hunter2",
                "ratelimit.partitionsecrets = hunter2",
                "ratelimit.store.database = 'db;password=hunter2'",
                "ratelimit.store.url = jdbc:h2:mem:;password=hunter2"
            })
    void aSecretIsNeverQuoted(String line) {
        assertThatIllegalArgumentException().isThrownBy(() -> read(line)).withMessageNotContaining("hunter2");
    }

    @Test
    void aFileThatIsMissingIsNamed() {
        Path file = folder.resolve("limits.properties");
        Map<String, String> keys = Map.of("ratelimit.config", file.toString());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Sources.only(keys))
                .withMessageContainingAll("limits.properties", "cannot be read");
    }

    @Test
    void theReferenceListsExactlyTheKeysThatExist() throws IOException {
        assertThat(reference().keySet()).containsExactlyInAnyOrderElementsOf(Keys.all("NAME", "ID"));
    }

    @Test
    void theReferenceGivesTheRealDefaults() throws IOException {
        Map<String, String> base = Map.of(
                "ratelimit.api.path", "/api/*",
                "ratelimit.rule.NAME.limit", "5/1m",
                "ratelimit.cluster.members", "127.0.0.1");
        Map<String, String> spelledOut = new HashMap<>(reference());
        spelledOut.values().removeIf(Objects::isNull);
        // These apply only with other values of count and cost, or are left to Hazelcast's configuration.
        spelledOut
                .keySet()
                .removeIf(key -> key.matches(
                        ".*\\.(failure-statuses|unknown-length-cost|cluster\\.shards|cluster\\.port|cluster\\.name)"));
        spelledOut.putAll(base);

        assertThat(Settings.read(Sources.only(spelledOut), ""))
                .usingRecursiveComparison()
                .ignoringFields("values")
                .ignoringFieldsOfTypes(ThrottledLog.class, LongAdder.class)
                .isEqualTo(Settings.read(Sources.only(base), ""));
    }

    /** Each key in the reference's tables, with its default if that is a plain value. */
    private static Map<String, String> reference() throws IOException {
        Map<String, String> defaults = new HashMap<>();
        Pattern.compile("^\\| `(ratelimit\\.[^`]+)` \\|(?: `([^`]+)` \\|)?", Pattern.MULTILINE)
                .matcher(Docs.page("configuration"))
                .results()
                .forEach(row -> defaults.put(row.group(1), row.group(2)));
        return defaults;
    }

    private Settings read(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("limits.properties"), text);
        return Settings.read(Sources.only(Map.of("ratelimit.config", file.toString())), "");
    }
}
