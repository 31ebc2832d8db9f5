package dev.weir.internal.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.http.Log;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientAddressesTest {
    private static final String FOR = "X-Forwarded-For";

    private final AtomicLong nanos = new AtomicLong();
    private final Log log = new Log();

    @AfterEach
    void closeLog() {
        log.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # trusted | peer     | header          | value                 | exempt from allow = 10.0.0.0/8
            none      | 10.0.0.2 | Accept          | text/html             | true
            none      | 10.0.0.2 | X-Forwarded-For | 203.0.113.9           | false
            none      | 10.0.0.2 | Forwarded       | for=203.0.113.9       | false
            none      | 10.0.0.2 | X-Real-IP       | 203.0.113.9           | false
            10.0.0.2  | 10.0.0.2 | Accept          | text/html             | true
            10.0.0.2  | 10.0.0.2 | X-Forwarded-For | 10.0.0.7              | true
            private   | 10.0.0.2 | X-Forwarded-For | 10.0.0.8, 10.0.0.7    | true
            10.0.0.2  | 10.0.0.2 | X-Forwarded-For | 203.0.113.9           | false
            10.0.0.2  | 10.0.0.2 | X-Forwarded-For | 203.0.113.9, 10.0.0.7 | false
            10.0.0.2  | 10.0.0.2 | X-Forwarded-For | unknown               | false
            10.0.0.2  | 10.0.0.2 | X-Real-IP       | 203.0.113.9           | false
            """)
    void anAllowedAddressIsExemptOnlyForItsOwnRequests(
            String trusted, String peer, String header, String value, boolean exempt) {
        ClientAddresses addresses = trusting(trusted, FOR);

        assertThat(addresses.isExempt(from(peer, header, value), Ranges.parse("10.0.0.0/8")))
                .isEqualTo(exempt);
        assertThat(addresses.ignoredForwards()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"10.0.0.2, 10.0.0.2, 203.0.113.9", "10.0.0.2, 198.51.100.7, 198.51.100.7", "none, 10.0.0.2, 192.0.2.1"})
    void aServerThatTakesTheLeftmostEntryIsBelievedOnlyIfNoProxyIsTrusted(
            String trusted, String socket, String client) {
        SentRequest request = new SentRequest("192.0.2.1", socket, Map.of(FOR, List.of("192.0.2.1, 203.0.113.9")));

        assertThat(trusting(trusted, FOR).find(request)).hasToString(client);
    }

    @Test
    void anotherSpellingOfTheSocketsAddressIsNoForwardedAddress() {
        SentRequest request = new SentRequest("[fd00::2]", "fd00:0:0:0:0:0:0:2", Map.of(FOR, List.of("203.0.113.9")));

        assertThat(trusting("none", FOR).isExempt(request, Ranges.parse("private")))
                .isFalse();
    }

    @Test
    void aServerThatHasReadAndRemovedTheHeaderIsBelieved() {
        assertThat(trusting("10.0.0.2", FOR).find(new SentRequest("203.0.113.9", "10.0.0.2", Map.of())))
                .hasToString("203.0.113.9");
        assertThat(log.containing("")).isEmpty();
    }

    @Test
    void aPeerWithNoAddressIsTrustedAsLoopbackButNotAllowedAsIt() {
        ClientAddresses addresses = trusting("private", FOR);
        SentRequest direct = from("/run/app.sock", "Accept", "text/html");

        assertThat(addresses.find(from("/run/app.sock", FOR, "203.0.113.9"))).hasToString("203.0.113.9");
        assertThat(addresses.find(direct)).hasToString("0.0.0.0");
        assertThat(addresses.isExempt(direct, Ranges.parse("private"))).isFalse();
    }

    @Test
    void ignoredForwardsAreCountedAndReportedOnceAnHour() {
        ClientAddresses addresses = trusting("private", FOR);
        SentRequest throughCdn = from("198.51.100.7", FOR, "203.0.113.9");

        addresses.find(from("198.51.100.7", "Accept", "text/html"));
        for (int minute = 0; minute < 90; minute++) {
            addresses.find(throughCdn);
            nanos.addAndGet(Duration.ofMinutes(1).toNanos());
        }

        assertThat(addresses.ignoredForwards()).isEqualTo(90);
        assertThat(log.containing("198.51.100.7"))
                .hasSize(2)
                .last()
                .asString()
                .contains("ratelimit.trusted-proxies", "61");
    }

    @Test
    void aHeaderIsReportedUntilItHasArrived() {
        ClientAddresses addresses = trusting("private", "X-Client-IP");
        SentRequest without = from("10.0.0.2", FOR, "203.0.113.9");

        addresses.find(without);
        nanos.addAndGet(Duration.ofHours(1).toNanos());
        addresses.find(without);
        assertThat(log.containing("X-Client-IP")).hasSize(2).allMatch(line -> line.contains("client-ip-header"));

        addresses.find(from("10.0.0.2", "X-Client-IP", "203.0.113.9"));
        nanos.addAndGet(Duration.ofHours(1).toNanos());
        addresses.find(without);
        assertThat(log.containing("X-Client-IP")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "10.0.0.5:_bob",
                "[fd00::5]:_bob",
                "10.0.0.5:123456",
                "10.0.0.5%a:b",
                "[10.0.0.5%bob]",
                "::ffff:10.0.0.5%bob",
                "::ffff:a00:5%bob",
                "fd00::5%bob@example.com",
                "10.0.0.5.",
                "10.0.0.5.6",
                "10..0.5",
                "0010.0.0.5",
                "bob",
                ""
            })
    void aNameThatStartsLikeAnAddressIsNone(String text) {
        assertThat(Address.parse(text)).isNull();
    }

    private ClientAddresses trusting(String proxies, String header) {
        return new ClientAddresses(Ranges.parse(proxies), header, 0, 56, nanos::get);
    }

    private static SentRequest from(String peer, String header, String value) {
        return new SentRequest(peer, peer, Map.of(header, List.of(value)));
    }
}
