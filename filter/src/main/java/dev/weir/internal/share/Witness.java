package dev.weir.internal.share;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Step;
import java.util.List;

/** Hears of what reaches an owner apart from the request that caused it. It may not wait for anything. */
public interface Witness {
    Witness NONE = new Witness() {};

    /** That shard's owner has run a step that was of use late too. The charges' routes may have been lost. */
    default void arrived(int shard, Step step) {}

    /** Is shown all that a node held of that shard when its first peer came, and returns what to add to the owner's. */
    default List<Charge> handingOver(int shard, List<Charge> debts) {
        return debts;
    }
}
