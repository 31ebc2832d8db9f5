package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExemptionsTest extends BothStoresTest {
    private Site site;

    @BeforeEach
    void deployRecipe() throws Exception {
        site = deploy(Docs.recipe("Exempt addresses and paths") + """
                ratelimit.rule.site.limit = 2/1m
                ratelimit.trusted-proxies = 10.0.0.2
                """);
    }

    @Test
    void listedAddressesSkipEveryRule() {
        assertThat(site.post("/f/contact").from("192.0.2.200").statuses(4)).containsOnly(200);
        assertThat(site.get("/").from("2001:db8::10").statuses(3)).containsOnly(200);
        assertThat(site.get("/")
                        .from("10.0.0.2")
                        .with("X-Forwarded-For: 192.0.2.1")
                        .statuses(3))
                .containsOnly(200);
    }

    @Test
    void aNeighbourInTheSamePrefixOrAClaimToBeListedDoesNot() {
        assertThat(site.get("/").from("2001:db8::11").passesOf(3)).isEqualTo(2);
        assertThat(site.get("/").with("X-Forwarded-For: 192.0.2.1").passesOf(3)).isEqualTo(2);
    }

    @Test
    void aListedProxyThatIsNotTrustedExemptsNoOneBehindIt() {
        assertThat(site.get("/")
                        .from("192.0.2.200")
                        .with("X-Forwarded-For: 203.0.113.9")
                        .passesOf(3))
                .isEqualTo(2);
    }

    @Test
    void excludedPathsAreNeitherCountedNorRefused() {
        assertThat(site.get("/health").statuses(3)).containsOnly(200);
        assertThat(site.get("/health/details").passesOf(3)).isEqualTo(2);
        assertThat(site.get("/assets/css/site.css").status()).isEqualTo(200);
    }
}
