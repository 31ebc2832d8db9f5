package dev.weir.internal.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.adapter.Request;
import dev.weir.testing.Noise;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class AddressFuzzTest {
    private static final Address CLIENT = Address.parse("203.0.113.9");

    @Provide
    Arbitrary<String> noise() {
        return Noise.of(
                "1",
                "255",
                "256",
                "ffff",
                "10.0.0.1",
                ".",
                ":",
                "::",
                "[",
                "]",
                "%",
                "\"",
                "\\",
                "_",
                ",",
                ";",
                " ",
                "for=",
                "=");
    }

    @Provide
    Arbitrary<String> addresses() {
        List<String> samples =
                List.of("203.0.113.9:80", "[2001:db8::9%eth0]:443", "::ffff:203.0.113.9", "1:2:3:4:5:6:7:8:9", "");
        return Noise.in(samples, noise());
    }

    @Property(seed = "1", tries = 5000)
    void whateverIsReadAsAnAddressReadsBackFromItsOwnText(@ForAll("addresses") String text) {
        Address address = Address.parse(text);

        assertThat(address == null ? null : Address.parse(address.toString())).isEqualTo(address);
    }

    @Property(seed = "2")
    void everySpellingOfAnIpv4AddressIsTheJdks(@ForAll int bits, @ForAll @IntRange(max = 65_535) int port)
            throws UnknownHostException {
        String dotted = InetAddress.getByAddress(
                        ByteBuffer.allocate(4).putInt(bits).array())
                .getHostAddress();
        String groups = "%X:%x".formatted(bits >>> 16, bits & 0xFFFF);

        assertThat(Stream.of(
                        dotted,
                        dotted + ":" + port,
                        "::ffff:" + dotted + ":" + port,
                        "[::FFFF:" + groups + "]:" + port,
                        "64:ff9b::" + groups))
                .allSatisfy(text -> assertThat(Address.parse(text)).hasToString(dotted));
    }

    @Property(seed = "3")
    void aRangeHoldsTheAddressesThatDifferOnlyAfterItsPrefix(
            @ForAll long high,
            @ForAll long low,
            @ForAll @IntRange(max = 128) int bits,
            @ForAll @IntRange(max = 127) int flipped) {
        Address address = new Address(high | (1L << 61), low);
        long bit = Long.MIN_VALUE >>> flipped;
        Address other = flipped < 64 ? new Address(address.high() ^ bit, low) : new Address(address.high(), low ^ bit);

        assertThat(Ranges.parse(address + "/" + bits).contains(other)).isEqualTo(flipped >= bits);
    }

    @Property(seed = "4", tries = 2000)
    void nothingThatTheClientSendsChangesWhatTheProxyAppended(@ForAll("noise") String sent) {
        assertThat(find("X-Forwarded-For", List.of(sent + ", 203.0.113.9, 10.0.0.3")))
                .isEqualTo(CLIENT);
        assertThat(find("X-Forwarded-For", List.of(sent, "203.0.113.9"))).isEqualTo(CLIENT);
        String host = sent.replace("\\", "\\\\").replace("\"", "\\\"");
        assertThat(find("Forwarded", List.of(sent + ", for=203.0.113.9;host=\"" + host + "\", for=10.0.0.3")))
                .isEqualTo(CLIENT);
    }

    @Property(seed = "5", tries = 2000)
    void anyHeaderGivesSomeClient(@ForAll("addresses") String first, @ForAll("noise") String second) {
        assertThat(find("X-Forwarded-For", List.of(second, first))).isNotNull();
        assertThat(find("Forwarded", List.of("for=" + first, second))).isNotNull();
    }

    private static Address find(String header, List<String> lines) {
        Request fromProxy = new SentRequest("10.0.0.2", "10.0.0.2", Map.of(header, lines));
        return new ClientAddresses(Ranges.parse("10.0.0.0/8"), header, 0, 64).find(fromProxy);
    }
}
