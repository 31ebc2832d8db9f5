package dev.weir.internal.decide;

import dev.weir.internal.request.Address;
import dev.weir.internal.store.KeyHash;
import java.util.List;
import java.util.stream.Collectors;

/** Who a rule counts: addresses and texts, in the order of its key's parts. */
record Identity(List<Object> parts) {
    static final String SEPARATOR = " + ";

    /** Above any real token, and it bounds the work of hashing. */
    static final int MAX_LENGTH = 8192;

    static Identity of(Object... parts) {
        return new Identity(List.of(parts));
    }

    /** A key of one part is that part itself, which spares the hot path an allocation. */
    static long key(Object who, KeyHash hash) {
        if (!(who instanceof Identity identity)) {
            return add(KeyHash.EMPTY, who, hash);
        }
        long key = KeyHash.EMPTY;
        for (Object part : identity.parts) {
            key = add(key, part, hash);
        }
        return key;
    }

    static boolean isTooLong(Object who) {
        if (who instanceof Identity identity) {
            for (Object part : identity.parts) {
                if (isTooLong(part)) {
                    return true;
                }
            }
        }
        return who instanceof String text && text.length() > MAX_LENGTH;
    }

    private static long add(long key, Object part, KeyHash hash) {
        return part instanceof Address address
                ? hash.add(key, address.high(), address.low())
                : hash.add(key, (String) part);
    }

    @Override
    public String toString() {
        return parts.stream().map(Object::toString).collect(Collectors.joining(SEPARATOR));
    }
}
