package dev.weir.internal.store;

/** What a shard does with a step. The order is part of the wire format. */
public enum Operation {
    /** Reads each bucket, and charges all of them if all have room. */
    TAKE,
    /** Reads each bucket of a request that is refused anyway, and charges only the gate. */
    TAKE_GATE,
    /** Reads each bucket. */
    PEEK,
    /** Undoes charges, which carry the answer that they got when they were taken. */
    GIVE_BACK,
    /** Makes each bucket full. */
    RESET
}
