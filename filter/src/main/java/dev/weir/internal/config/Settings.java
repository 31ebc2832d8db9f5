package dev.weir.internal.config;

import dev.weir.internal.request.ClientAddresses;
import dev.weir.internal.request.Ranges;
import dev.weir.internal.text.Text;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/** A whole configuration, checked. */
public record Settings(
        Values values,
        boolean enabled,
        String namespace,
        boolean jmx,
        boolean listsRefusals,
        ZoneId zone,
        Ranges allow,
        ClientAddresses addresses,
        ResponseSettings responses,
        FormsSettings forms,
        List<RuleSettings> rules,
        StoreSettings store) {

    public static Settings read(Values values, String defaultNamespace) {
        return new Settings(
                values,
                values.flag("enabled", true),
                values.get("namespace", defaultNamespace.isEmpty() ? "/" : defaultNamespace, name -> name),
                values.flag("jmx", true),
                values.flag("refusals", true),
                values.get("time-zone", "UTC", Settings::zone),
                values.get("allow", "none", Ranges::parse),
                new ClientAddresses(
                        values.get("trusted-proxies", "none", Ranges::parse),
                        values.get("client-ip-header", "X-Forwarded-For", Values::headerName),
                        values.number("extra-hops", 0, 0, 10),
                        values.number("ipv6-prefix", 56, 16, 128)),
                ResponseSettings.read(values),
                FormsSettings.read(values),
                RuleSettings.readAll(values),
                StoreSettings.read(values));
    }

    /** Whether the namespace was set, and is not the default. */
    public boolean hasOwnNamespace() {
        return values.has("namespace");
    }

    /** Throws if the other settings differ in something that is fixed at start-up. */
    public void checkReplaceableBy(Settings other) {
        if (!store.equals(other.store)
                || !namespace.equals(other.namespace)
                || jmx != other.jmx
                || !zone.equals(other.zone)) {
            throw new IllegalArgumentException(
                    "ratelimit.namespace, ratelimit.jmx, ratelimit.time-zone, ratelimit.store.* and"
                            + " ratelimit.cluster.* change only with a restart. Put them back, and reload again.");
        }
    }

    private static ZoneId zone(String text) {
        Set<String> regions = ZoneId.getAvailableZoneIds();
        try {
            return ZoneId.of(regions.stream()
                    .filter(text.replace(' ', '_')::equalsIgnoreCase)
                    .findFirst()
                    .orElse(text));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "expected a time zone such as UTC, Europe/Lisbon or +09:00; the nearest is "
                            + Text.nearest(text, regions).orElseThrow(),
                    e);
        }
    }
}
