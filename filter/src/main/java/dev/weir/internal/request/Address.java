package dev.weir.internal.request;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An IP address as 128 bits, with IPv4 in its mapped form, so that every spelling of one address is equal. */
public record Address(long high, long low) {
    private static final long MAPPED = 0xFFFF_0000_0000L;
    private static final long NAT64_PREFIX = 0x0064_FF9B_0000_0000L;

    /** Room for the longest IPv6 address with quotes, brackets, a zone and a port. */
    private static final int MAX_LENGTH = 100;

    /** Only IPv6 has zones, so neither form of IPv4 may precede one. */
    private static final Pattern WITH_ZONE = Pattern.compile("(?i)(?!::ffff:)[^.%]*:[^.%]*%[\\w.-]+");

    /** Reads an address, with or without quotes, brackets, a zone or a port. Never looks a name up. */
    public static @Nullable Address parse(String text) {
        if (text.isEmpty() || !canBegin(text.charAt(0)) || text.length() > MAX_LENGTH) {
            return null;
        }
        Address plain = parseIpv4(text);
        if (plain != null) {
            return plain;
        }
        String bare = text.strip();
        if (bare.length() > 2 && bare.startsWith("\"") && bare.endsWith("\"")) {
            bare = bare.substring(1, bare.length() - 1);
        }
        Address ipv4 = bare.length() < text.length() ? parseIpv4(bare) : null;
        return ipv4 != null || bare.indexOf(':') < 0 ? ipv4 : parseIpv6(bare);
    }

    public boolean isIpv4() {
        return high == 0 && (low & ~0xFFFF_FFFFL) == MAPPED;
    }

    /** Keeps that many of the 128 bits. */
    public Address prefix(int bits) {
        return new Address(high & mask(bits), low & mask(bits - 64));
    }

    /** Whether both begin with the same bits, that many of the 128. */
    boolean sharesPrefix(Address other, int bits) {
        return ((high ^ other.high) & mask(bits)) == 0 && ((low ^ other.low) & mask(bits - 64)) == 0;
    }

    @Override
    public String toString() {
        byte[] bytes = ByteBuffer.allocate(16).putLong(high).putLong(low).array();
        try {
            return InetAddress.getByAddress(bytes).getHostAddress();
        } catch (UnknownHostException e) {
            throw new IllegalStateException("16 bytes are always an address", e);
        }
    }

    private static long mask(int bits) {
        return bits <= 0 ? 0 : -1L << (64 - Math.min(bits, 64));
    }

    private static boolean canBegin(char c) {
        return HexFormat.isHexDigit(c) || c == ':' || c == '[' || c == '"' || c == ' ' || c == '\t';
    }

    /** Four decimal parts and nothing else: the JDK would also take "1.2", and look up what it cannot read. */
    private static @Nullable Address parseIpv4(String text) {
        long bits = 0;
        int dots = 0;
        int part = 0;
        int digits = 0;
        int at = 0;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            if (isDigit(c)) {
                part = part * 10 + (c - '0');
                if (++digits > 3 || part > 255) {
                    return null;
                }
            } else if (c == '.' && digits > 0) {
                bits = bits << 8 | part;
                dots++;
                part = 0;
                digits = 0;
            } else {
                break;
            }
        }
        return dots == 3 && digits > 0 && endsWithPort(text, at) ? new Address(0, MAPPED | bits << 8 | part) : null;
    }

    private static @Nullable Address parseIpv6(String text) {
        int start = text.startsWith("[") ? 1 : 0;
        int end = start == 1 ? text.indexOf(']') : endWithoutPort(text);
        if (end < 0 || (start == 1 && !endsWithPort(text, end + 1))) {
            return null;
        }
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            if (c == '%' && WITH_ZONE.matcher(text).region(start, end).matches()) {
                end = i;
            } else if (c != ':' && c != '.' && !HexFormat.isHexDigit(c)) {
                return null;
            }
        }
        if (text.lastIndexOf(':', end - 1) < 0) {
            return parseIpv4(text.substring(start, end));
        }
        try {
            // In brackets, the JDK reads a literal or fails; it does not ask DNS.
            byte[] bytes = InetAddress.getByName("[" + text.substring(start, end) + "]")
                    .getAddress();
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            if (bytes.length == 4) {
                return new Address(0, MAPPED | Integer.toUnsignedLong(buffer.getInt()));
            }
            long high = buffer.getLong();
            long low = buffer.getLong();
            return high == NAT64_PREFIX && low >>> 32 == 0 ? new Address(0, MAPPED | low) : new Address(high, low);
        } catch (UnknownHostException | IllegalArgumentException e) {
            return null;
        }
    }

    /** Some proxies append a port with no brackets. It is dropped wherever it cannot be the address's last group. */
    private static int endWithoutPort(String text) {
        int last = text.lastIndexOf(':');
        int colons = 0;
        for (int at = text.indexOf(':'); at >= 0; at = text.indexOf(':', at + 1)) {
            colons++;
        }
        boolean noGroup =
                text.length() - last > 5 || text.lastIndexOf('.', last) >= 0 || (colons == 8 && !text.contains("::"));
        return noGroup && endsWithPort(text, last) ? last : text.length();
    }

    /** Whether nothing but a port follows that position. */
    private static boolean endsWithPort(String text, int at) {
        if (at == text.length()) {
            return true;
        } else if (text.charAt(at) != ':' || at + 1 == text.length() || text.length() - at > 6) {
            return false;
        }
        int end = at + 1;
        while (end < text.length() && isDigit(text.charAt(end))) {
            end++;
        }
        return end == text.length();
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
