package dev.weir.internal.request;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.adapter.Request;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Finds a request's client: the socket's peer, or whoever the trusted proxies say it was. */
public final class ClientAddresses {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final int MAX_HOPS = 64;

    /** Stands in for a peer with no IP address, such as a Unix socket, when trust is decided. */
    private static final Address LOOPBACK = requireNonNull(Address.parse("127.0.0.1"));

    /** What such a peer is counted as. It is in no usual range, so an allow list does not cover it by accident. */
    private static final Address UNSPECIFIED = requireNonNull(Address.parse("0.0.0.0"));

    private final Ranges trusted;
    private final String header;
    private final boolean rfc7239;
    private final int extraHops;
    private final int ipv6Prefix;
    private final AtomicBoolean warned = new AtomicBoolean();

    public ClientAddresses(Ranges trusted, String header, int extraHops, int ipv6Prefix) {
        this.trusted = trusted;
        this.header = header;
        this.rfc7239 = header.equalsIgnoreCase("Forwarded");
        this.extraHops = extraHops;
        this.ipv6Prefix = ipv6Prefix;
    }

    /** The client's whole address, or null if the server does not tell who its peer is. */
    public @Nullable Address find(Request request) {
        String peerText = request.peer();
        if (peerText == null) {
            return null;
        }
        Address parsed = Address.parse(peerText);
        Address peer = parsed == null ? UNSPECIFIED : parsed;
        Address hop = parsed == null ? LOOPBACK : parsed;
        if (trusted.contains(hop)) {
            return walk(request.headers(header), peer);
        }
        if (!warned.get() && Ranges.PRIVATE.contains(hop) && isForwarded(request) && !warned.getAndSet(true)) {
            LOG.log(
                    Level.WARNING,
                    "Forwarded headers from " + hop
                            + " are ignored, so all clients behind it share one allowance. If it"
                            + " is your proxy, add it to ratelimit.trusted-proxies.");
        }
        return peer;
    }

    /** What an address is counted as: itself, or for IPv6 its network. */
    public Address counted(Address address) {
        return address.isIpv4() ? address : address.prefix(ipv6Prefix);
    }

    private boolean isForwarded(Request request) {
        return request.header(header) != null
                || request.header("X-Forwarded-For") != null
                || request.header("Forwarded") != null;
    }

    /** Reads from the right, since only what trusted hops appended can be believed. */
    private Address walk(List<String> lines, Address peer) {
        Address client = peer;
        int toSkip = extraHops;
        int hops = 0;
        for (int i = lines.size() - 1; i >= 0; i--) {
            String line = lines.get(i);
            for (int end = line.length(); end >= 0; ) {
                int comma = separatorBefore(line, end, ',');
                String entry = line.substring(comma + 1, end);
                Address address = ++hops > MAX_HOPS ? null : rfc7239 ? forParameter(entry) : Address.parse(entry);
                if (address == null) {
                    return client;
                }
                client = address;
                if (!trusted.contains(address) && toSkip-- == 0) {
                    return client;
                }
                end = comma;
            }
        }
        return client;
    }

    private @Nullable Address forParameter(String element) {
        for (int end = element.length(); end >= 0; ) {
            int semicolon = separatorBefore(element, end, ';');
            String pair = element.substring(semicolon + 1, end).strip();
            if (pair.regionMatches(true, 0, "for=", 0, 4)) {
                return Address.parse(pair.substring(4));
            }
            end = semicolon;
        }
        return null;
    }

    /** A proxy may copy the client's Host into a quoted parameter, so separators inside quotes do not count. */
    private int separatorBefore(String text, int end, char separator) {
        if (!rfc7239) {
            return text.lastIndexOf(separator, end - 1);
        }
        boolean quoted = false;
        for (int i = end - 1; i >= 0; i--) {
            char c = text.charAt(i);
            // Going left inside quotes, a quote is either escaped or the opening one, which follows "=".
            if (c == '"' && !(quoted && i > 0 && text.charAt(i - 1) == '\\')) {
                quoted = !quoted;
            } else if (c == separator && !quoted) {
                return i;
            }
        }
        return -1;
    }
}
