package dev.weir.internal.config;

import dev.weir.internal.text.Text;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cluster member's host and port. */
public record MemberAddress(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?:\\[([0-9a-fA-F:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");

    public static MemberAddress parse(String text, int defaultPort) {
        Matcher matcher = FORM.matcher(text.strip());
        if (matcher.matches()) {
            int port = matcher.group(3) == null ? defaultPort : Integer.parseInt(matcher.group(3));
            if (port > 0 && port <= 0xFFFF) {
                return new MemberAddress(Objects.requireNonNullElse(matcher.group(1), matcher.group(2)), port);
            }
        }
        throw new IllegalArgumentException(Text.quote(text)
                + " is not a member; expected a host and a port, such as 10.0.0.5:5701 or [fd00::5]:5701");
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
