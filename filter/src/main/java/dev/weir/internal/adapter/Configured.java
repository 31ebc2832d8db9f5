package dev.weir.internal.adapter;

import dev.weir.internal.config.Sources;
import java.util.Map;

/** Tells what is configured, for a host that has to know before a limiter runs. */
public final class Configured {
    private Configured() {}

    /** Every key that some source sets, in its one spelling, with the strongest source's text. */
    public static Map<String, String> keys(Host host) {
        return Sources.read(host.settings(), host.loader()).text();
    }
}
