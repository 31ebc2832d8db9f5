package dev.weir.internal.request;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.adapter.Request;
import dev.weir.internal.text.ThrottledLog;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Finds a request's client: the socket's peer, or whoever the trusted proxies say it was. */
public final class ClientAddresses {
    private static final int MAX_HOPS = 64;
    private static final Duration REPORT_PAUSE = Duration.ofHours(1);

    /** Stands in for a peer with no IP address, such as a Unix socket, when trust is decided. */
    private static final Address LOOPBACK = requireNonNull(Address.parse("127.0.0.1"));

    /** What such a peer is counted as. It is in no usual range, so an allow list does not cover it by accident. */
    private static final Address UNSPECIFIED = requireNonNull(Address.parse("0.0.0.0"));

    private final Ranges trusted;
    private final ForwardedHeader header;
    private final int extraHops;
    private final int ipv6Prefix;
    private final LongAdder ignoredForwards = new LongAdder();

    // Anyone can send a forwarded header, so reports of public peers must not crowd out those of private ones.
    private final ThrottledLog privateProxies;
    private final ThrottledLog publicProxies;
    private final ThrottledLog missingHeader;
    private volatile boolean headerHasArrived;

    /** @param forwards whether the request says that this address, too, only passed it on */
    private record Client(Address address, boolean forwards) {}

    public ClientAddresses(Ranges trusted, String header, int extraHops, int ipv6Prefix) {
        this(trusted, header, extraHops, ipv6Prefix, System::nanoTime);
    }

    ClientAddresses(Ranges trusted, String header, int extraHops, int ipv6Prefix, LongSupplier nanoTime) {
        this.trusted = trusted;
        this.header = new ForwardedHeader(header);
        this.extraHops = extraHops;
        this.ipv6Prefix = ipv6Prefix;
        this.privateProxies = new ThrottledLog(REPORT_PAUSE, nanoTime);
        this.publicProxies = new ThrottledLog(REPORT_PAUSE, nanoTime);
        this.missingHeader = new ThrottledLog(REPORT_PAUSE, nanoTime);
    }

    /**
     * The client's whole address, or null if the server does not tell who its peer is. Call it once for a request: it
     * counts and reports signs of a wrong proxy setting.
     */
    public @Nullable Address find(Request request) {
        Client client = locate(request, true);
        return client == null ? null : client.address;
    }

    /** Whether the client is on the allow list. A proxy on it exempts its own requests, not those that it passes on. */
    public boolean isExempt(Request request, Ranges allow) {
        Client client = allow.isEmpty() ? null : locate(request, false);
        return client != null && !client.forwards && allow.contains(client.address);
    }

    /** How many requests have had forwarded headers from a peer that is not trusted. */
    public long ignoredForwards() {
        return ignoredForwards.sum();
    }

    /** What an address is counted as: itself, or for IPv6 its network. */
    public Address counted(Address address) {
        return address.isIpv4() ? address : address.prefix(ipv6Prefix);
    }

    private @Nullable Client locate(Request request, boolean report) {
        // A server that reads forwarded headers itself may believe anyone. Its word stands only if we trust no one.
        String peerText = trusted.isEmpty() ? request.peer() : request.socketPeer();
        if (peerText == null) {
            return null;
        }
        Address parsed = Address.parse(peerText);
        Address peer = parsed == null ? UNSPECIFIED : parsed;
        Address hop = parsed == null ? LOOPBACK : parsed;
        if (trusted.contains(hop)) {
            return behind(peer, request, report);
        }
        boolean forwards = header.isForwarded(request) && Objects.equals(parsed, parse(request.socketPeer()));
        if (forwards && report) {
            reportIgnored(hop);
        }
        return new Client(peer, forwards);
    }

    private Client behind(Address proxy, Request request, boolean report) {
        List<String> lines = request.headers(header.name());
        if (!lines.isEmpty()) {
            if (!headerHasArrived) {
                headerHasArrived = true;
            }
            return walk(header.entries(lines), proxy);
        }
        // The server may know better: from the PROXY protocol, or from a header that it has read and removed.
        Address told = parse(request.peer());
        if (told != null && !told.equals(proxy)) {
            return new Client(told, false);
        } else if (report && !headerHasArrived) {
            missingHeader.warn(() -> "No request from a trusted proxy has had the header " + header.name()
                    + ", so all clients behind " + proxy + " share one allowance. Have the proxy send it, or set"
                    + " ratelimit.client-ip-header to the header that it does send.");
        }
        return new Client(proxy, header.isForwarded(request));
    }

    /** Reads from the right, since only what trusted hops appended can be believed. */
    private Client walk(ForwardedHeader.Entries entries, Address proxy) {
        Address client = proxy;
        int toSkip = extraHops;
        for (int hops = 0; entries.previous(); hops++) {
            Address address = hops < MAX_HOPS ? entries.address() : null;
            if (address == null) {
                return new Client(client, true);
            }
            client = address;
            if (!trusted.contains(address) && toSkip-- == 0) {
                return new Client(client, entries.previous());
            }
        }
        return new Client(client, false);
    }

    private static @Nullable Address parse(@Nullable String peer) {
        return peer == null ? null : Address.parse(peer);
    }

    private void reportIgnored(Address hop) {
        ignoredForwards.increment();
        boolean isPrivate = Ranges.PRIVATE.contains(hop);
        (isPrivate ? privateProxies : publicProxies)
                .warn(() -> "Forwarded headers from " + hop + " are ignored, so all clients behind it share one"
                        + " allowance. If it is your " + (isPrivate ? "proxy" : "proxy or CDN") + ", add it to"
                        + " ratelimit.trusted-proxies. Requests with ignored headers so far: " + ignoredForwards.sum()
                        + ".");
    }
}
