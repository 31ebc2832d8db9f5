package dev.weir.internal.config;

import dev.weir.internal.request.ClientAddresses;
import dev.weir.internal.request.Ranges;
import java.util.List;

/** A whole configuration, checked. */
public record Settings(
        Values values,
        boolean enabled,
        String namespace,
        boolean jmx,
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
                values.get("allow", "", Ranges::parse),
                new ClientAddresses(
                        values.get("trusted-proxies", "", Ranges::parse),
                        values.get("client-ip-header", "X-Forwarded-For", Values::token),
                        values.number("extra-hops", 0, 0, 10),
                        values.number("ipv6-prefix", 64, 16, 128)),
                ResponseSettings.read(values),
                FormsSettings.read(values),
                RuleSettings.readAll(values),
                StoreSettings.read(values));
    }

    /** Throws if the other settings differ in something that is fixed at start-up. */
    public void checkReplaceableBy(Settings other) {
        if (!store.equals(other.store) || !namespace.equals(other.namespace) || jmx != other.jmx) {
            throw new IllegalArgumentException("ratelimit.namespace, ratelimit.jmx, ratelimit.store.* and"
                    + " ratelimit.cluster.* change only with a restart. Put them back, and reload again.");
        }
    }
}
