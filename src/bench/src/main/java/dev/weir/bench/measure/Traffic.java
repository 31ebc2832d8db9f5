package dev.weir.bench.measure;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** A kind of HTTP request, as a proxy on loopback passes it on. Header values depend on the client's number. */
public record Traffic(String method, String path, Map<String, IntFunction<String>> headers) {
    /** Stands for a token that the server has verified: its value is the subject. */
    public static final String SIGNED_IN = "X-Signed-In";

    private static final String FORWARDED_FOR = "X-Forwarded-For";

    public static Traffic get(String path) {
        return new Traffic("GET", path, Map.of(FORWARDED_FOR, Crowd::ipv4));
    }

    public static Traffic post(String path) {
        return new Traffic("POST", path, Map.of(FORWARDED_FOR, Crowd::ipv4));
    }

    public Traffic fromIpv6() {
        return with(FORWARDED_FOR, Crowd::ipv6);
    }

    /** All hops are trusted, so the whole chain is walked. */
    public Traffic throughProxies(int hops) {
        return with(FORWARDED_FOR, client -> Crowd.ipv4(client) + ", 127.0.0.1".repeat(hops - 1));
    }

    public Traffic inForwarded() {
        return new Traffic(method, path, Map.of("Forwarded", client -> "for=" + Crowd.ipv4(client) + ";proto=https"));
    }

    public Traffic withApiKey() {
        return with("Authorization", client -> "Bearer key_4eC39HqLyjWDarjtT1zdp7dc" + client);
    }

    /** All clients have one address, so that a limiter which falls back on it refuses them and fails the run. */
    public Traffic signedIn() {
        return with(FORWARDED_FOR, client -> Crowd.ipv4(0)).with(SIGNED_IN, Crowd::key);
    }

    public Traffic fromBrowser() {
        return with("Sec-Fetch-Mode", client -> "navigate").with("Accept-Language", client -> "en-GB,en;q=0.9");
    }

    private Traffic with(String name, IntFunction<String> value) {
        Map<String, IntFunction<String>> more = new HashMap<>(headers);
        more.put(name, value);
        return new Traffic(method, path, more);
    }
}
