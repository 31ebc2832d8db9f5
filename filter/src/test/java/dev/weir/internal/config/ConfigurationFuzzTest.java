package dev.weir.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Limit;
import dev.weir.internal.text.FormIds;
import dev.weir.internal.text.Text;
import dev.weir.testing.Noise;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;

/** Whatever is typed is either read or rejected in our own words. */
class ConfigurationFuzzTest {
    private static final List<String> VALUES = List.of(
            "5/1m, 20/1h",
            "100 per minute",
            "custom 10/1h cap 100/1m",
            "/a/{id}/*",
            "/f/{formId}",
            "ip + header:X-Team",
            "10.0.0.0/8, fd00::/8",
            "400-499, 503",
            "function:rows",
            "https://example.com:443",
            "[::1]:5701",
            "15m",
            "1h30m",
            "PT1.5S",
            "1.5k/month, 2 concurrent",
            "claim:sub",
            "Asia/Seoul",
            "draft-6, x-ratelimit",
            "GET POST",
            "64",
            "off");

    @Provide
    Arbitrary<String> values() {
        return Noise.in(
                VALUES,
                Noise.of(
                        "0",
                        "9",
                        "999999999",
                        "99999999999999999999",
                        "w",
                        "k",
                        ".",
                        "$",
                        "|",
                        "d",
                        "/",
                        ",",
                        " ",
                        "-",
                        "+",
                        ":",
                        "_",
                        "%",
                        "{",
                        "}",
                        "*",
                        "\n",
                        "\u00A0",
                        "\u0669"));
    }

    @Provide
    Arbitrary<String> keys() {
        return Arbitraries.of(Keys.all("r", "f")).filter(key -> !key.equals("ratelimit.config"));
    }

    @Provide
    Arbitrary<String> mistypedKeys() {
        return Noise.in(Keys.all("r", "f"), Noise.of(".", "_", "-", " ", "rule.", "form.", "İ", "\n"))
                .filter(key -> !key.strip().equalsIgnoreCase("ratelimit.config"));
    }

    @Provide
    Arbitrary<String> ids() {
        return Noise.of(
                "0", "7", "+", "-", "a", "E", "\u0301", "\u0345", "ß", "ẞ", "İ", "ı", "Σ", "ς", "ǅ", "\u0667", "문");
    }

    @Property(seed = "1", tries = 6000)
    void anyValueIsReadOrRejectedOnOneLineThatNamesAKey(@ForAll("keys") String key, @ForAll("values") String value) {
        Map<String, String> keys = new HashMap<>(Map.of(
                "ratelimit.rule.r.limit",
                "500/1m",
                "ratelimit.rule.r.path",
                "/a",
                "ratelimit.rule.r.count",
                "failures",
                "ratelimit.api.path",
                "/api/*"));
        keys.put(key, value);

        readOrReject(keys);
    }

    @Property(seed = "2", tries = 500)
    void anyKeyIsReadOrRejectedOnOneLine(@ForAll("mistypedKeys") String key) {
        readOrReject(Map.of(key, "strict"));
    }

    @Property(seed = "3")
    void aLimitReadsBackFromItsOwnText(
            @ForAll @LongRange(min = 1, max = 1_000_000_000) long quota,
            @ForAll @LongRange(min = 1, max = 366 * 86_400) long seconds) {
        Limit limit = new Limit(quota, Duration.ofSeconds(seconds));

        assertThat(Limit.parse(limit.toString())).isEqualTo(limit);
    }

    @Property(seed = "4")
    void aFormsKeyFindsTheIdThatARequestGives(@ForAll("ids") String noise) {
        String id = "x" + noise + "x";
        String canonical = FormIds.canonical(id);

        assertThat(FormIds.canonical(canonical)).isEqualTo(canonical);
        Assume.that(Text.tidy(id).equals(id));
        assertThat(Keys.canonical(Keys.FORM + id, "strict")).isEqualTo(Keys.FORM + canonical);
    }

    private static void readOrReject(Map<String, String> keys) {
        try {
            Settings.read(Sources.only(keys), "");
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining(Keys.PREFIX);
            assertThat(e.getMessage()).doesNotContain("\n", "For input string").hasSizeLessThan(1000);
        }
    }
}
