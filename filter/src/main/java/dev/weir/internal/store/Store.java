package dev.weir.internal.store;

/** Where buckets live. */
public interface Store extends AutoCloseable {
    /** Turns identities into bucket keys, alike wherever the store's buckets are shared. */
    KeyHash keys();

    /** Charges with the same shard can go into one step. */
    int shardOf(long route);

    /** The moment, in nanoseconds from any origin, at which a decision that starts now stops waiting. */
    long deadline();

    /** Runs one step atomically and writes the answers into its charges. Returns false if there was no answer. */
    boolean apply(Operation operation, Charge step, long deadline);

    /** Answers the step as refused if that and its wait are known without asking anyone, and says whether it did. */
    boolean recallRefusal(Charge step);

    /** Makes every bucket full. Returns false if some shard did not answer. */
    boolean clear();

    /** Counts the buckets that are not full, and frees the memory of the others. */
    long sweep();

    /** Tells every node that shares the store, this one too, that form settings have changed. */
    void announceFormsChanged();

    /** Sets what this node does on such an announcement. */
    void onFormsChanged(Runnable action);

    StoreHealth health();

    @Override
    void close();
}
