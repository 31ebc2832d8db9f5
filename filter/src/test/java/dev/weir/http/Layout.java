package dev.weir.http;

/** Where a site runs. */
enum Layout {
    /** One server, with the buckets in the process. */
    IN_PROCESS,
    /** Two servers, each with its own Hazelcast member. */
    TWO_NODES
}
