package dev.weir.it.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.spring.small.AnnotatedEndpoints;
import dev.weir.it.spring.small.Mistakes;
import dev.weir.it.spring.small.Mocked;
import dev.weir.it.spring.small.Parts;
import dev.weir.it.spring.small.Responses;
import dev.weir.it.spring.small.Small;
import dev.weir.kit.AdapterContract;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a Boot application is put together and started. */
class SmallApplicationsIT {
    private static final String[] ABSENT = {
        Jar.SECURITY, Jar.DATABASE, Jar.ACTUATOR, Jar.JERSEY, Jar.HAZELCAST, Jar.JETTY
    };
    private static final String PLAIN = "ratelimit.rule.plain.path=/open/plain";
    private static final String OWN = "ratelimit.rule.own.path=/open/own\nratelimit.rule.own.limit=1/1h";
    private static final String NO_SERVER = "spring.main.web-application-type=none";
    private static final String WEB_FLUX = "spring.main.web-application-type=reactive";
    private static final String JOB_WAS_LIMITED = "The job may run: [true, true, false]";

    private static Boot boot;

    @BeforeAll
    static void start() throws IOException {
        boot = new Boot(Jar.without("small", ABSENT), Map.of());
    }

    @AfterAll
    static void stop() {
        boot.close();
    }

    @ParameterizedTest
    @ValueSource(
            classes = {Parts.OwnLimiter.class, Parts.FilterWithParameters.class, Parts.FilterWithBuiltLimiter.class})
    void whatTheApplicationBringsIsTheOneLimiter(Class<?> part) {
        assertHasOneLimiter(boot.start(Small.class, Parts.Remaining.class, Parts.Limited.class, part));
    }

    @ParameterizedTest
    @ValueSource(classes = {Parts.LimiterOfTheServletContext.class, Parts.FilterWithInjectedLimiter.class})
    void whatTheApplicationPassesOnIsTheOneLimiter(Class<?> part) {
        assertHasOneLimiter(boot.start(Small.class, Parts.Remaining.class, Parts.Limited.class, part, OWN));
    }

    @Test
    void theBeanOfAParentContextIsTheOneLimiter() {
        int port = Ports.free();

        boot.start(Parts.OwnLimiter.class, Parts.Parent.class, NO_SERVER, "child.port=" + port);

        assertHasOneLimiter(Call.to(port));
    }

    @ParameterizedTest
    @ValueSource(strings = {PLAIN, "ratelimit.rule.own.limit=5/1h", "ratelimit.trusted-proxies=10.1.2.3"})
    void aSettingThatTheApplicationsLimiterLacksStopsTheStart(String setting) {
        String[] keyAndValue = setting.split("=", -1);

        assertThat(boot.failureOf(Small.class, Parts.OwnLimiter.class, setting))
                .contains(": " + keyAndValue[0] + " would have no effect", "the bean 'limiter'", "Remove that limiter")
                .doesNotContain(keyAndValue[1]);
    }

    @Test
    void soDoesOneThatTheFiltersLimiterLacks() {
        assertThat(boot.failureOf(Small.class, Parts.FilterWithBuiltLimiter.class, PLAIN))
                .contains("ratelimit.rule.plain.path would have no effect", "which it gave to RateLimitFilter");
    }

    @Test
    void lazyBeansAContextPathAndAnInterfaceProxyChangeNothing() {
        Call site = boot.start(
                Small.class,
                Parts.InterfaceProxy.class,
                PLAIN,
                "spring.main.lazy-initialization=true",
                "server.servlet.context-path=/site");

        assertThat(boot.log()).contains("\"/site\"", "/open/plain");
        assertThat(site.get("/site/open/plain").statuses(3)).containsExactly(200, 200, 429);
        assertThat(site.get("/site/greeting").statuses(3)).containsExactly(200, 200, 429);
    }

    @Test
    void aHandlerThatNamesTheRefusalKeepsIt() {
        Call code = boot.start(Small.class, Endpoints.class, Parts.OwnRefusal.class, AdapterContract.SETTINGS)
                .get("/contract/code")
                .with("X-Client: ada");

        assertThat(code.status()).isEqualTo(200);
        assertThat(code.send().body()).isEqualTo("Our own words");
    }

    @ParameterizedTest
    @CsvSource({
        "WrongValue, .handle() is wrong",
        "NoSuchVariable, .handle() is wrong: the path of handle has no {name}",
        "NotMapped, .assist() would limit nothing",
        "Mailer, ' would limit nothing'"
    })
    void aWrongAnnotationStopsTheStartAndIsNamed(String mistake, String message) throws ClassNotFoundException {
        Class<?> type = Class.forName(Mistakes.class.getName() + "$" + mistake);

        assertThat(boot.failureOf(Small.class, type)).contains("@RateLimited on " + type.getName() + message);
    }

    @ParameterizedTest
    @CsvSource({
        "ratelimit.rule.plain.limt=1/1h, ratelimit.rule.plain.limit",
        "ratelimit.partition-secret=${UNSET}, ratelimit.partition-secret: Could not resolve placeholder 'UNSET'"
    })
    void aWrongSettingStopsTheStart(String setting, String message) {
        assertThat(boot.failureOf(Small.class, setting)).contains(message);
    }

    @Test
    void withoutAServerTheSameBeansStartAndNoPathIsCalledLimited() {
        boot.start(Small.class, Parts.Limited.class, Parts.Job.class, PLAIN, NO_SERVER);

        assertThat(boot.log()).contains(JOB_WAS_LIMITED).doesNotContain("/open/plain");
    }

    @Test
    void mockMvcIsLimited() {
        boot.start(Small.class, Mocked.class, NO_SERVER);

        assertThat(boot.log()).contains("MockMvc got [200, 200, 429, 200, 200, 429]");
    }

    @Test
    void underWebFluxOnlyCodeIsLimitedAndAllElseStopsTheStart() {
        assertThat(boot.failureOf(Small.class, PLAIN, "ratelimit.form.contact=strict", WEB_FLUX))
                .contains("ratelimit.form.contact, ratelimit.rule.plain.path would limit nothing", "Spring MVC");
        assertThat(boot.failureOf(Small.class, Parts.Limited.class, WEB_FLUX))
                .contains("Limited.limited() would limit nothing", "WebFlux");

        assertThat(boot.start(Small.class, Parts.Job.class, WEB_FLUX)
                        .get("/open/a")
                        .status())
                .isEqualTo(200);
        assertThat(boot.log()).contains(JOB_WAS_LIMITED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "framework"})
    void aClientCannotPickItsAddressUnderBootsForwardedHeaders(String strategy) {
        ForwardedHeaders.assertCannotBeForged(boot, strategy);
    }

    @Test
    void responsesUnderARuleThatIsNeverExceededEqualThoseWithoutWeir() throws IOException {
        Call limited = boot.start(
                Small.class, Responses.class, "ratelimit.rule.plain.path=/*", "ratelimit.rule.plain.limit=1000/1m");
        String[] absent = Stream.concat(Stream.of(ABSENT), Stream.of(Jar.WEIR)).toArray(String[]::new);
        try (Boot withoutWeir = new Boot(Jar.without("without-weir", absent), Map.of())) {
            List<String> expected = responsesOf(withoutWeir.start(Small.class, Responses.class));

            assertThat(responsesOf(limited)).containsExactlyElementsOf(expected);
            assertThat(expected)
                    .extracting(response -> response.substring(0, 3))
                    .containsExactly(
                            "200", "302", "200", "500", "410", "200", "503", "200", "404", "200", "304", "200");
        }
        assertThat(limited.get("/responses/gone").send().fields()).isNotEmpty();
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class Annotated extends AdapterContract {
        private Call application;

        @BeforeAll
        void launch() {
            application = boot.start(Small.class, AnnotatedEndpoints.class, SETTINGS);
        }

        @Override
        protected Call application() {
            return application;
        }
    }

    private static void assertHasOneLimiter(Call site) {
        assertThat(site.get("/open/own").statuses(2)).containsExactly(200, 429);
        assertThat(site.get("/remaining").send().body()).isEqualTo("0");
        assertThat(site.get("/limited").statuses(3)).containsExactly(200, 200, 429);
        assertThat(boot.log()).containsOnlyOnce("Weir keeps");
    }

    private static List<String> responsesOf(Call application) {
        Call site = application.with("Host: example.com");
        return Stream.concat(
                        Stream.of("json", "redirect", "forward", "throws", "gone", "async", "timeout", "stream", "none")
                                .map(name -> site.get("/responses/" + name)),
                        Stream.of(
                                site.get("/file.txt"),
                                site.get("/responses/json").with("If-None-Match: \"1\""),
                                site.post("/responses/upload")
                                        .with(Uploads.TYPE)
                                        .body(Uploads.BODY)))
                .map(call -> describe(call.send()))
                .toList();
    }

    private static String describe(Answer answer) {
        Map<String, List<String>> headers = new TreeMap<>(answer.headers());
        headers.keySet().removeIf(name -> name.matches("Date|Last-Modified|RateLimit.*|Access-Control-Expose-Headers"));
        return answer.status() + " " + headers + answer.body().replaceAll("\"timestamp\":\"[^\"]*\"", "")
                + answer.trailers();
    }
}
