package dev.weir.internal.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.internal.decide.Claim;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The {@code pk} parameter: a keyed hash of the bucket's owner, from which no address or key can be worked out. */
final class PartitionKeys {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int BYTES = 12;

    private final SecretKeySpec secret;

    PartitionKeys(String secret) {
        this.secret = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
    }

    String of(Claim claim) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(secret);
            mac.update(claim.allowance().policy.name().getBytes(UTF_8));
            byte[] hash = mac.doFinal(ByteBuffer.allocate(Long.BYTES)
                    .putLong(claim.charge().key())
                    .array());
            return Base64.getEncoder().encodeToString(Arrays.copyOf(hash, BYTES));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java runtime lacks " + ALGORITHM, e);
        }
    }
}
