package dev.weir.internal.store;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Truncated SHA-256. It needs no secret, so nodes that have never met agree on every key. Part of the stored format. */
public final class DigestHash implements KeyHash {
    private static final byte TEXT = 1;
    private static final byte NUMBERS = 2;

    /** The value is of a JDK class, so a server's thread that keeps it keeps no application. */
    private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(DigestHash::newDigest);

    @Override
    public boolean isPortable() {
        return true;
    }

    @Override
    public long add(long key, String text) {
        byte[] input = new byte[9 + 2 * text.length()];
        ByteBuffer bytes = ByteBuffer.wrap(input).put(TEXT).putLong(key);
        for (int i = 0; i < text.length(); i++) {
            bytes.putChar(9 + 2 * i, text.charAt(i));
        }
        return digest(input);
    }

    @Override
    public long add(long key, long high, long low) {
        byte[] input = new byte[25];
        ByteBuffer.wrap(input).put(NUMBERS).putLong(key).putLong(high).putLong(low);
        return digest(input);
    }

    private static long digest(byte[] input) {
        return ByteBuffer.wrap(SHA_256.get().digest(input)).getLong();
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This Java runtime lacks SHA-256", e);
        }
    }
}
