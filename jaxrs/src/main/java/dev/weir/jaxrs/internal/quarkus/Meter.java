package dev.weir.jaxrs.internal.quarkus;

import dev.weir.Decision;
import dev.weir.RateLimitException;
import dev.weir.internal.adapter.Visit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reports each byte of a body once, though both Vert.x and Jakarta REST count them. Thread-safe. */
final class Meter {
    private final Visit visit;
    private long reported;
    private volatile @Nullable RateLimitException outgrown;

    Meter(Visit visit) {
        this.visit = visit;
    }

    /** For one reader, which tells of each read. It throws once the body has outgrown the allowance. */
    LongConsumer reader() {
        long[] total = {0};
        return bytes -> {
            total[0] += bytes;
            refusalAt(total[0]);
            RateLimitException refusal = outgrown;
            if (refusal != null) {
                throw refusal;
            }
        };
    }

    /** Says that so many bytes have been read in all. */
    synchronized @Nullable Decision refusalAt(long total) {
        if (total > reported && outgrown == null) {
            long more = total - reported;
            reported = total;
            try {
                visit.bodyRead(more);
            } catch (RateLimitException e) {
                outgrown = e;
            }
        }
        RateLimitException refusal = outgrown;
        return refusal == null ? null : refusal.decision();
    }

    boolean isOutgrown() {
        return outgrown != null;
    }
}
