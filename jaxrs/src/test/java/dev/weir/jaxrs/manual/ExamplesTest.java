package dev.weir.jaxrs.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.hazelcast.config.Config;
import com.hazelcast.config.InMemoryYamlConfig;
import dev.weir.Decision;
import dev.weir.ManualClock;
import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import dev.weir.Usage;
import dev.weir.internal.config.Keys;
import dev.weir.internal.config.Settings;
import dev.weir.internal.config.Sources;
import dev.weir.jaxrs.manual.Page.Example;
import dev.weir.spi.CostFunction;
import dev.weir.spi.FormProvider;
import dev.weir.spi.Resolver;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** What the recipes do to requests is checked by the filter's tests, which read them from the pages too. */
class ExamplesTest {
    private static JavaExamples java;

    private final ManualClock clock = new ManualClock();

    @TempDir
    private Path folder;

    @BeforeAll
    static void compileEveryJavaExample(@TempDir Path classes) throws IOException {
        java = new JavaExamples(classes);
    }

    @AfterAll
    static void unload() throws IOException {
        if (java != null) {
            java.close();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.weir.jaxrs.manual.Page#all")
    void noExampleEscapesUnderAnotherLanguage(Page page) {
        assertThat(page.examples())
                .filteredOn(example ->
                        !List.of("java", "properties", "yaml", "xml", "sh").contains(example.language()))
                .allMatch(example -> example.language().matches("|text|http"))
                .noneMatch(example -> example.text().matches("(?s)(ratelimit\\.|import |public ).*"));
    }

    @Test
    void theExampleOfATestPasses() throws Exception {
        List<?> tests = java.containing("assertThat(", Callable.class);

        assertThat(tests).isNotEmpty();
        for (Object test : tests) {
            ((Callable<?>) test).call();
        }
    }

    static List<Example> properties() throws IOException {
        return Page.allExamples("properties");
    }

    @ParameterizedTest
    @MethodSource
    void properties(Example example) throws Exception {
        start(upTo(example)).close();
    }

    static List<Example> yaml() throws IOException {
        return Page.allExamples("yaml");
    }

    @ParameterizedTest
    @MethodSource
    void yaml(Example example) throws Exception {
        Map<String, String> values = flattened(example.text());
        if (example.text().startsWith("ratelimit:")) {
            start(values).close();
        } else if (example.text().startsWith("hazelcast:")) {
            Config config = new InMemoryYamlConfig(example.text());
            assertThat(config.getAdvancedNetworkConfig()
                            .getJoin()
                            .getTcpIpConfig()
                            .getMembers())
                    .isNotEmpty();
        } else {
            List<String> variables = Keys.all("NAME", "ID").stream()
                    .map(key -> key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"))
                    .toList();
            assertThat(values.values())
                    .isNotEmpty()
                    .filteredOn(value -> value.startsWith("RATELIMIT_"))
                    .isSubsetOf(variables);
        }
    }

    static List<Example> xml() throws IOException {
        return Page.allExamples("xml");
    }

    @ParameterizedTest
    @MethodSource
    void xml(Example example) throws Exception {
        NodeList elements = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader("<root>" + example.text() + "</root>")))
                .getElementsByTagName("*");
        for (int i = 0; i < elements.getLength(); i++) {
            if (elements.item(i).getNodeName().endsWith("-class")) {
                Class.forName(elements.item(i).getTextContent());
            }
        }
    }

    @Test
    void theStepsOfThePaidApiBuildItsTable() throws Exception {
        List<Example> examples = Page.named("paid-api").examples("properties");
        Example lastStep = examples.get(examples.size() - 2);
        clock.set(Instant.parse("2027-06-01T00:00:00Z"));
        try (RateLimiter limiter = start(upTo(lastStep))) {
            assertThat(passes(limiter, "api", "hobbyist", 100)).isEqualTo(60);
            assertThat(passes(limiter, "api", "acme", 1100)).isEqualTo(1000);
            assertThat(passes(limiter, "reports", "acme", 3)).isEqualTo(2);
            assertThat(passes(limiter, "rows", "hobbyist", 60)).isEqualTo(50);

            limiter.check("rows", "acme").settle(60_000);
            assertThat(limiter.check("rows", "acme").retryAfter()).isEqualTo(Duration.ofSeconds(792));

            long month = 60;
            for (int minute = 0; minute < 20; minute++) {
                clock.advance(Duration.ofMinutes(1));
                month += passes(limiter, "api", "hobbyist", 60);
            }
            assertThat(month).isEqualTo(1000);
            Decision paying = limiter.peek("api", "k2");
            assertThat(paying.usage())
                    .filteredOn(usage -> usage.limit().quota() == 100_000)
                    .extracting(Usage::used, Usage::resetsAt)
                    .containsExactly(tuple(1000L, Instant.parse("2027-06-30T23:00:00Z")));
        }
    }

    @Test
    void theProvidersAliasesShareTheirBuckets() throws Exception {
        FormProvider forms =
                java.containing("implements FormProvider", FormProvider.class).get(0);
        try (RateLimiter limiter =
                RateLimiter.builder().clock(clock).formProvider(forms).build()) {
            assertThat(List.of("contact", "contact-us", "contact"))
                    .map(form -> limiter.checkForm(form, "198.51.100.7").allowed())
                    .containsExactly(true, true, false);
        }
    }

    private static long passes(RateLimiter limiter, String rule, String key, int tries) {
        return IntStream.range(0, tries)
                .filter(i -> limiter.check(rule, key).allowed())
                .count();
    }

    /** An example goes on from the earlier ones under its second-level heading. */
    private Map<String, String> upTo(Example last) throws IOException {
        Map<String, String> values = new HashMap<>();
        for (Example example : last.page().examples("properties")) {
            if (example.section() == last.section() && example.offset() <= last.offset()) {
                Path file = Files.writeString(folder.resolve("ratelimit.properties"), example.text());
                values.putAll(Sources.only(Map.of("ratelimit.config", file.toString()))
                        .text());
            }
        }
        return values;
    }

    /** The cluster's and the database's keys are checked, but nothing is connected to. */
    private RateLimiter start(Map<String, String> values) throws ReflectiveOperationException {
        Settings.read(Sources.only(values), "");
        RateLimiterBuilder builder = RateLimiter.builder().clock(clock);
        values.forEach((key, value) -> {
            if (!key.matches("ratelimit\\.(cluster\\..*|config)")) {
                builder.set(key, key.equals("ratelimit.store.database") ? "none" : value);
            }
        });
        java.containing("implements Resolver", Resolver.class).forEach(builder::resolver);
        java.containing("implements CostFunction", CostFunction.class).forEach(builder::costFunction);
        return builder.build();
    }

    private static Map<String, String> flattened(String yaml) throws IOException {
        EnumerablePropertySource<?> source = (EnumerablePropertySource<?>) new YamlPropertySourceLoader()
                .load("example", new ByteArrayResource(yaml.getBytes(UTF_8)))
                .get(0);
        Map<String, String> values = new HashMap<>();
        for (String name : source.getPropertyNames()) {
            values.put(name, String.valueOf(source.getProperty(name)));
        }
        return values;
    }
}
