package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Call;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientAddressTest extends HttpTest {
    private static final String PROXY = "10.0.0.2";
    private static final String TRUSTED = "ratelimit.trusted-proxies = 10.0.0.0/8, fd00::/8\n";

    private final AtomicReference<String> refusedKey = new AtomicReference<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.9                                | 203.0.113.9
            203.0.113.9:51234                          | 203.0.113.9
            "203.0.113.9"                              | 203.0.113.9
            [203.0.113.9]:443                          | 203.0.113.9
            ::ffff:203.0.113.9                         | 203.0.113.9
            ::ffff:203.0.113.9:443                     | 203.0.113.9
            [::FFFF:CB00:7109]:443                     | 203.0.113.9
            0:0:0:0:0:ffff:cb00:7109                   | 203.0.113.9
            64:ff9b::203.0.113.9                       | 203.0.113.9
            2001:db8:1:2::9                            | 2001:db8:1:0:0:0:0:0
            2001:0DB8:0001:0002:AAAA:BBBB:CCCC:DDDD    | 2001:db8:1:0:0:0:0:0
            [2001:db8:1:2::9]                          | 2001:db8:1:0:0:0:0:0
            "[2001:db8:1:2::9]:4711"                   | 2001:db8:1:0:0:0:0:0
            2001:db8:1:2::9%eth0                       | 2001:db8:1:0:0:0:0:0
            [2001:db8:1:2::9%25en0]:80                 | 2001:db8:1:0:0:0:0:0
            2001:db8:1:2:3:4:5:6:443                   | 2001:db8:1:0:0:0:0:0
            2001:db8:1:2::9:46532                      | 2001:db8:1:0:0:0:0:0
            192.0.2.1, 203.0.113.9                     | 203.0.113.9
            192.0.2.1,203.0.113.9 ,  10.1.1.1, fd00::3 | 203.0.113.9
            10.9.9.9, 203.0.113.9                      | 203.0.113.9
            garbage, ", 203.0.113.9                    | 203.0.113.9
            192.0.2.1 & 203.0.113.9 & 10.1.1.1         | 203.0.113.9
            203.0.113.9, , 10.1.1.1,                   | 203.0.113.9
            203.0.113.9:_bob                           | 10.0.0.2
            10.3.3.3, 10.1.1.1                         | 10.3.3.3
            203.0.113.9, unknown, 10.1.1.1             | 10.1.1.1
            203.0.113.9, localhost                     | 10.0.0.2
            203.0.113                                  | 10.0.0.2
            3405803785                                 | 10.0.0.2
            203.0.113.256                              | 10.0.0.2
            ''                                         | 10.0.0.2
            """)
    void xForwardedForIsReadFromTheRight(String lines, String client) throws Exception {
        assertThat(counted(forwarded(site(TRUSTED), "X-Forwarded-For", lines))).isEqualTo(client);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            for=203.0.113.9                                         | 203.0.113.9
            For="203.0.113.9:4711";proto=https;by=10.0.0.2          | 203.0.113.9
            proto=https; for="[2001:db8:1:2::9]:_hidden"            | 2001:db8:1:0:0:0:0:0
            for=192.0.2.1, for=203.0.113.9, for=10.1.1.1            | 203.0.113.9
            for=192.0.2.1 & for=203.0.113.9                         | 203.0.113.9
            for=203.0.113.9;host="x,for=192.0.2.1"                  | 203.0.113.9
            for=203.0.113.9;host="x\\";for=192.0.2.1;a=\\""         | 203.0.113.9
            for="192.0.2.1, for=203.0.113.9                         | 203.0.113.9
            for=192.0.2.43,                                         | 192.0.2.43
            for=192.0.2.43, , for=10.1.1.1 & ,                      | 192.0.2.43
            for="192.0.2.43:_port"                                  | 192.0.2.43
            for=203.0.113.9, for=_hidden                            | 10.0.0.2
            for=203.0.113.9, for=unknown, for=10.1.1.1              | 10.1.1.1
            for=203.0.113.9, proto=https                            | 10.0.0.2
            """)
    void forwardedIsReadFromTheRight(String lines, String client) throws Exception {
        Site site = site(TRUSTED + "ratelimit.client-ip-header = forwarded");

        assertThat(counted(forwarded(site, "Forwarded", lines).with("X-Forwarded-For: 192.0.2.2")))
                .isEqualTo(client);
    }

    @Test
    void aSingleValueHeaderWorksAndTheOthersAreIgnored() throws Exception {
        Site site = site(TRUSTED + "ratelimit.client-ip-header = CF-Connecting-IP");
        Call spoofed = forwarded(site, "X-Forwarded-For", "192.0.2.1");

        assertThat(counted(spoofed.with("cf-connecting-ip: 203.0.113.9"))).isEqualTo("203.0.113.9");
        assertThat(counted(spoofed)).isEqualTo(PROXY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.1, 203.0.113.9, 198.51.100.200           | 203.0.113.9
            192.0.2.1, 203.0.113.9, 198.51.100.200, 10.1.1.1 | 203.0.113.9
            203.0.113.9                                      | 203.0.113.9
            """)
    void extraHopsSkipsACdn(String line, String client) throws Exception {
        Site site = site(TRUSTED + "ratelimit.extra-hops = 1");

        assertThat(counted(forwarded(site, "X-Forwarded-For", line))).isEqualTo(client);
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, true",
        "10.255.0.1, true",
        "172.31.255.255, true",
        "192.168.1.1, true",
        "100.127.0.1, true",
        "169.254.1.1, true",
        "::1, true",
        "fe80::1, true",
        "fd12::1, true",
        "172.32.0.1, false",
        "100.128.0.1, false",
        "11.0.0.1, false",
        "2001:db8::1, false"
    })
    void privateStandsForTheRangesThatNoVisitorHas(String peer, boolean trusted) throws Exception {
        Call call = forwarded(site("ratelimit.trusted-proxies = private"), "X-Forwarded-For", "203.0.113.9")
                .from(peer);

        assertThat(counted(call).equals("203.0.113.9")).isEqualTo(trusted);
    }

    @Test
    void anUntrustedPeerIsTheClientAndIsReported() throws Exception {
        Call call = forwarded(site(""), "X-Forwarded-For", "203.0.113.9");

        assertThat(counted(call.from(Site.CLIENT))).isEqualTo(Site.CLIENT);
        assertThat(counted(call)).isEqualTo(PROXY);
        assertThat(log.containing("Forwarded headers from"))
                .satisfiesExactly(
                        line -> assertThat(line).contains(Site.CLIENT, "ratelimit.trusted-proxies"),
                        line -> assertThat(line).contains(PROXY, "ratelimit.trusted-proxies"));
    }

    @ParameterizedTest
    @CsvSource({"'', 2001:db8:1:200:0:0:0:0", "64, 2001:db8:1:2ff:0:0:0:0", "128, 2001:db8:1:2ff:0:0:0:9"})
    void anIpv6PeerCountsByItsPrefix(String prefix, String client) throws Exception {
        Site site = site("ratelimit.ipv6-prefix = " + prefix);

        assertThat(counted(site.get("/").from("2001:db8:1:2ff::9"))).isEqualTo(client);
    }

    @Test
    void spellingsOfOneAddressShareABucket() throws Exception {
        Site site = site(TRUSTED);

        assertThat(site.get("/").from("203.0.113.9").status()).isEqualTo(200);
        assertThat(forwarded(site, "X-Forwarded-For", "[64:ff9b::cb00:7109]:1").status())
                .isEqualTo(429);
        assertThat(forwarded(site, "X-Forwarded-For", "203.0.113.10").status()).isEqualTo(200);
    }

    @Test
    void aLongChainIsReadNoFurtherThan64Hops() throws Exception {
        Site site = site(TRUSTED);

        assertThat(counted(forwarded(site, "X-Forwarded-For", "192.0.2.1, ".repeat(4000) + "203.0.113.9")))
                .isEqualTo("203.0.113.9");
        assertThat(counted(forwarded(site, "X-Forwarded-For", "203.0.113.9" + ", 10.1.1.1".repeat(63))))
                .isEqualTo("203.0.113.9");
        assertThat(counted(forwarded(site, "X-Forwarded-For", "203.0.113.9" + ", 10.1.1.1".repeat(64))))
                .isEqualTo("10.1.1.1");
    }

    private Site site(String properties) throws Exception {
        return deploy(
                "ratelimit.rule.all.path = /*\nratelimit.rule.all.limit = 1/1m\n" + properties,
                builder -> builder.listener(refusal -> refusedKey.set(refusal.key())));
    }

    /** An ampersand starts another header line. */
    private static Call forwarded(Site site, String header, String lines) {
        return site.get("/").from(PROXY).with(header + ": " + lines.replace(" & ", "\r\n" + header + ": "));
    }

    private String counted(Call call) {
        assertThat(call.statuses(2)).endsWith(429);
        return refusedKey.get();
    }
}
