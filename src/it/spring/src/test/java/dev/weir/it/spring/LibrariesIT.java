package dev.weir.it.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.spring.small.Cached;
import dev.weir.it.spring.small.Grid;
import dev.weir.it.spring.small.Jersey;
import dev.weir.it.spring.small.Small;
import dev.weir.kit.Call;
import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Applications that also have Jersey, Hazelcast, JCache and Actuator. */
class LibrariesIT {
    private static final String PLAIN = "ratelimit.rule.plain.path=/open/plain";
    private static final String NO_CACHE_LIBRARY = "org.springframework.cache.concurrent.ConcurrentMapCacheManager";

    private static Boot boot;

    @TempDir
    private Path resources;

    @BeforeAll
    static void start() throws IOException {
        // Should a member be started by mistake, it stays on loopback and looks for nobody.
        boot = new Boot(
                Jar.without("libraries", Jar.SECURITY, Jar.DATABASE, Jar.JETTY),
                Map.of(),
                "-Dhazelcast.jcache.provider.type=member",
                "-Dhazelcast.phone.home.enabled=false",
                "-Dhazelcast.socket.bind.any=false",
                "-Dhazelcast.local.localAddress=127.0.0.1",
                "-Dhz.network.join.auto-detection.enabled=false",
                "-Dhz.network.join.multicast.enabled=false");
    }

    @AfterAll
    static void stop() {
        boot.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"servlet", "filter"})
    void jerseyHasPathRulesAndTheAnnotation(String type) {
        Call site = boot.start(
                Small.class, Jersey.class, "spring.jersey.type=" + type, "ratelimit.rule.plain.path=/quotes/plain");

        assertThat(site.get("/quotes").send().header("RateLimit")).contains(";r=2;");
        assertThat(site.get("/quotes").statuses(3)).containsExactly(200, 200, 429);
        assertThat(site.get("/quotes/plain").statuses(3)).containsExactly(200, 200, 429);
    }

    @Test
    void aWrongAnnotationStopsTheStartThoughJerseyStartsLater() {
        assertThat(boot.failureOf(Small.class, Jersey.class, "resource=" + Jersey.Wrong.class.getName()))
                .contains("Jersey$Wrong.get() is wrong");
    }

    @Test
    void hazelcastsJarAloneStartsNothing() {
        Call site = boot.start(Small.class, Cached.class, resources, PLAIN);

        assertLimitsWith(site, 0, NO_CACHE_LIBRARY);
    }

    @Test
    void anotherJCacheProviderStaysTheDefaultAndWeirsFileStartsOneMember() throws IOException {
        Call site = boot.start(
                Small.class,
                Cached.class,
                withMemberFile(),
                ehcache(),
                PLAIN,
                "ratelimit.cluster.config=hazelcast.yaml");

        assertLimitsWith(site, 1, "org.ehcache.jsr107.Eh107CacheManager");
        assertThat(site.get("/provider").send().body()).startsWith("org.ehcache.");
    }

    @Test
    void anApplicationThatCachesInHazelcastKeepsItAndMayLendItsMember() throws IOException {
        Call site = boot.start(
                Small.class,
                Cached.class,
                withMemberFile("  instance-name: grid"),
                PLAIN,
                "ratelimit.cluster.instance-name=grid");

        assertLimitsWith(site, 1, "com.hazelcast.cache.impl.HazelcastServerCacheManager");
    }

    @Test
    void anApplicationThatInjectsAMemberGetsOneFromWeirsFile() throws IOException {
        Call site = boot.start(
                Small.class,
                Grid.class,
                withMemberFile(),
                "ratelimit.cluster.config=hazelcast.yaml",
                "ratelimit.cluster.name=limits",
                "ratelimit.cluster.port=" + Ports.free());

        assertThat(site.get("/grid").send().body()).isNotEmpty();
    }

    private static void assertLimitsWith(Call site, int members, String caches) {
        assertThat(site.get("/open/plain").statuses(3)).containsExactly(200, 200, 429);
        assertThat(site.get("/actuator/health").status()).isEqualTo(200);
        assertThat(site.get("/caches").send().body()).isEqualTo(caches);
        assertThat(site.get("/members").send().body()).isEqualTo("" + members);
    }

    private Path withMemberFile(String... lines) throws IOException {
        Files.writeString(resources.resolve("hazelcast.yaml"), """
                hazelcast:
                  network:
                    port:
                      port: %d
                    join:
                      auto-detection:
                        enabled: false
                      multicast:
                        enabled: false
                %s
                """.formatted(Ports.free(), String.join("\n", lines)));
        return resources;
    }

    private static Path ehcache() {
        return Stream.of(Child.CLASS_PATH.split(File.pathSeparator, -1))
                .filter(entry -> entry.contains("ehcache"))
                .map(Path::of)
                .findFirst()
                .orElseThrow();
    }
}
