package dev.weir.internal.engine;

import dev.weir.internal.decide.Claim;
import dev.weir.internal.decide.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Charges a body of unknown length as it is read, so that several at once cannot each spend the same allowance. */
final class MeasuredBody {
    /** A quota is charged in about this many pieces. */
    private static final int PIECES = 16;

    private final List<Verdict> verdicts = new ArrayList<>(1);
    private long read;
    private long chargeAt = Long.MAX_VALUE;
    private long piece = Long.MAX_VALUE;
    private @Nullable Verdict cutOff;

    synchronized void add(Verdict verdict) {
        verdicts.add(verdict);
        for (int i = 0; i < verdict.claims().size(); i++) {
            Claim claim = verdict.claims().get(i);
            if (claim.isMeasured()) {
                piece = Math.min(piece, claim.allowance().limit.quota() / PIECES);
                chargeAt = Math.min(
                        chargeAt,
                        claim.price().units() + Math.min(piece, verdict.quota(i).remaining()));
            }
        }
    }

    /** Returns the refusal if the body has outgrown the allowance. */
    synchronized @Nullable Verdict read(long bytes) {
        read += bytes;
        if (cutOff == null && read > chargeAt) {
            chargeAt = read + piece;
            for (Verdict verdict : verdicts) {
                Verdict charged = verdict.standing().chargeBody(read);
                if (!charged.allowed()) {
                    cutOff = charged;
                } else {
                    chargeAt = Math.min(chargeAt, read + Math.min(charged.remaining(), piece));
                }
            }
        }
        return cutOff;
    }

    /** Makes what has been read the cost. */
    synchronized void settle() {
        verdicts.forEach(verdict -> verdict.standing().settle(read, Claim::isMeasured));
    }
}
