package dev.weir.internal.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A notice that carries text. Its first word is no wire version, so nodes that know no letters pass it by.
 *
 * @param question ties answers to their question; {@link #NO_QUESTION} if none is wanted
 */
record Letter(long from, long question, String subject, List<String> lines) {
    static final long NO_QUESTION = 0;

    /** "WEIR" and the version of this layout and of all subjects. A subject whose lines change gets a new name. */
    static final long VERSION = 0x5745_4952_0000_0001L;

    private static final int HEAD_WORDS = 2;

    /** The version, a checksum, and then the bytes. */
    long[] toWords() {
        List<byte[]> texts = Stream.concat(Stream.of(subject), lines.stream())
                .map(text -> text.getBytes(UTF_8))
                .toList();
        int size = 2 * Long.BYTES
                + Integer.BYTES
                + texts.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
        long[] words = new long[HEAD_WORDS + (size + Long.BYTES - 1) / Long.BYTES];
        ByteBuffer bytes = ByteBuffer.allocate((words.length - HEAD_WORDS) * Long.BYTES);
        bytes.putLong(from).putLong(question).putInt(texts.size());
        texts.forEach(text -> bytes.putInt(text.length).put(text));
        bytes.rewind().asLongBuffer().get(words, HEAD_WORDS, words.length - HEAD_WORDS);
        words[0] = VERSION;
        words[1] = checksum(words);
        return words;
    }

    /** Null if the words are of another version, or garbled. */
    static @Nullable Letter read(long[] words) {
        if (words.length <= HEAD_WORDS || words[0] != VERSION || words[1] != checksum(words)) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.allocate((words.length - HEAD_WORDS) * Long.BYTES);
        bytes.asLongBuffer().put(words, HEAD_WORDS, words.length - HEAD_WORDS);
        try {
            long from = bytes.getLong();
            long question = bytes.getLong();
            List<String> texts = new ArrayList<>();
            for (int left = bytes.getInt(); left > 0; left--) {
                int length = bytes.getInt();
                texts.add(new String(bytes.array(), bytes.position(), length, UTF_8));
                bytes.position(bytes.position() + length);
            }
            return new Letter(from, question, texts.get(0), texts.subList(1, texts.size()));
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            return null;
        }
    }

    private static long checksum(long[] words) {
        return Arrays.hashCode(Arrays.copyOfRange(words, HEAD_WORDS, words.length));
    }
}
