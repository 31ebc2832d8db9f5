package dev.weir.internal.cluster;

import com.hazelcast.config.ClassFilter;
import com.hazelcast.config.JavaSerializationFilterConfig;
import java.util.Set;

/**
 * Keeps a member from deserializing the application's classes. Hazelcast's own filter covers Java serialization alone:
 * its other formats instantiate whatever class a message names, which they get from the member's class loader.
 */
final class OwnTypesLoader extends ClassLoader {
    private static final Set<String> READERS = Set.of("toObject", "readObject");

    /** Weir's messages, Hazelcast's, and the JDK's exceptions and collections in which they report errors. */
    private final ClassFilter allowed = new ClassFilter()
            .addPackages(OwnTypesLoader.class.getPackageName(), "java.lang")
            .addClasses("java.util.ArrayList", "java.util.Collections$EmptyList", "java.util.UUID")
            .addClasses("java.util.Collections$UnmodifiableList", "java.util.Collections$UnmodifiableCollection")
            .addClasses("java.io.IOException", "java.util.concurrent.TimeoutException")
            .addClasses("[Ljava.lang.StackTraceElement;", "[B", "[I", "[J")
            .addPrefixes("com.hazelcast.");

    OwnTypesLoader(ClassLoader parent) {
        super(parent);
    }

    JavaSerializationFilterConfig javaFilter() {
        return new JavaSerializationFilterConfig().setDefaultsDisabled(true).setWhitelist(allowed);
    }

    /** After a {@link ClassNotFoundException}, Hazelcast would try other loaders. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!allowed.isListed(name) && deserializing()) {
            throw new SecurityException("Resolving class " + name + " is not allowed.");
        }
        return super.loadClass(name, resolve);
    }

    /** Logging, and the listeners and serializers that a configuration names, come through this loader too. */
    private static boolean deserializing() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(
                        frame -> frame.getClassName().startsWith("com.hazelcast.internal.serialization.")
                                && READERS.contains(frame.getMethodName())));
    }
}
