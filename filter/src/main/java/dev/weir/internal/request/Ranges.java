package dev.weir.internal.request;

import dev.weir.internal.text.Text;
import java.util.ArrayList;
import java.util.List;

/** A set of addresses, given as addresses, CIDR ranges and the word {@code private}; or as {@code none}. */
public record Ranges(List<Range> ranges) {
    /** Loopback, RFC 1918, shared address space, link-local and unique-local. */
    static final Ranges PRIVATE = parse("127.0.0.0/8, 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 100.64.0.0/10,"
            + " 169.254.0.0/16, ::1, fe80::/10, fc00::/7");

    /** The addresses whose first bits, of 128, are the network's. */
    public record Range(Address network, int bits) {}

    public static Ranges parse(String text) {
        List<Range> ranges = new ArrayList<>();
        for (String item : Text.items(text.replace(' ', ','))) {
            if (item.equalsIgnoreCase("private")) {
                ranges.addAll(PRIVATE.ranges);
            } else if (!text.equalsIgnoreCase("none")) {
                ranges.add(parseRange(item));
            }
        }
        return new Ranges(List.copyOf(ranges));
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    public boolean contains(Address address) {
        for (int i = 0; i < ranges.size(); i++) {
            Range range = ranges.get(i);
            if (address.sharesPrefix(range.network, range.bits)) {
                return true;
            }
        }
        return false;
    }

    private static Range parseRange(String item) {
        String[] parts = item.split("/", 2);
        Address address = Address.parse(parts[0]);
        if (address != null && (parts.length == 1 || parts[1].matches("\\d{1,3}"))) {
            boolean dotted = address.isIpv4() && parts[0].indexOf(':') == parts[0].lastIndexOf(':');
            int bits = parts.length == 1 ? 128 : Integer.parseInt(parts[1]) + (dotted ? 96 : 0);
            if (bits <= 128) {
                return new Range(address.prefix(bits), bits);
            }
        }
        throw new IllegalArgumentException(Text.quote(item)
                + " is not an address or a range; expected items such as 10.0.0.5, 10.0.0.0/8, fd00::/8 or private");
    }
}
