package dev.weir.bench.http;

import java.util.HexFormat;

/** The apps on a node. They differ only in the filter in front of them. */
enum App {
    NO_LIMITER,
    WEIR,
    /** Keeps its counts in the process, also on a node of a cluster. */
    WEIR_ALONE,
    WEIR_SLOW_PROVIDER,
    BUCKET4J,
    DOS_FILTER;

    /** All are equally long. */
    String contextPath() {
        return "/" + HexFormat.of().toHexDigits(name().hashCode());
    }

    /** Whether it enforces the shared limits. DoSFilter cannot, as it only counts by the second. */
    boolean limits() {
        return this != NO_LIMITER && this != DOS_FILTER;
    }
}
