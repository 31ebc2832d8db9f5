package dev.weir.internal.config;

/** What happens to a request while its shard does not answer. */
public enum OnFailure {
    LOCAL,
    ALLOW,
    REJECT
}
