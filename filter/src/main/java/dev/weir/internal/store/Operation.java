package dev.weir.internal.store;

/** What a step does. */
public enum Operation {
    /** Reads each bucket, and charges all of them if all have room. */
    TAKE,
    /** Reads each bucket of a request that is refused anyway, and charges only the gate. */
    TAKE_GATE,
    /** Reads each bucket. */
    PEEK,
    /** Undoes charges, less what has refilled since their receipts, and gives up the step's place. */
    GIVE_BACK,
    /** Makes each bucket full. */
    RESET,
    /** Charges whatever the balance. A plain charge gives up the step's place, and a held one renews it. */
    FORCE,
    /** Frees the memory of full buckets and of past periods, in every shard. */
    SWEEP,
    /** Makes every bucket full, in every shard. */
    CLEAR
}
