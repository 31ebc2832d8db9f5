package dev.weir.internal.cluster;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.hazelcast.config.ClassFilter;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.core.Hazelcast;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Keeps a member from deserializing the application's classes. Hazelcast's own filter covers Java serialization alone:
 * its other formats instantiate whatever class a message names, which they get from the member's class loader. So once
 * the member can receive, Hazelcast gets no class from here that is not listed, whichever part of it asks.
 */
final class OwnTypesLoader extends ClassLoader {
    private static final String HAZELCAST = Hazelcast.class.getPackageName().replaceFirst("core$", "");

    /** Weir's messages, Hazelcast's, and the JDK's exceptions and collections in which they report errors. */
    private final ClassFilter allowed = new ClassFilter()
            .addPackages(OwnTypesLoader.class.getPackageName(), "java.lang")
            .addClasses("java.util.ArrayList", "java.util.Collections$EmptyList", "java.util.UUID")
            .addClasses("java.util.Collections$UnmodifiableList", "java.util.Collections$UnmodifiableCollection")
            .addClasses("java.io.IOException", "java.util.concurrent.TimeoutException")
            .addClasses("[Ljava.lang.StackTraceElement;", "[B", "[I", "[J")
            .addPrefixes(HAZELCAST);

    private final Set<String> configured;
    private volatile boolean sealed;

    /** @param configuration its text, as Hazelcast loads some of the classes that it names only when they are needed */
    OwnTypesLoader(ClassLoader parent, String configuration) {
        super(parent);
        configured = Pattern.compile("[^\\w.$]+").splitAsStream(configuration).collect(toUnmodifiableSet());
    }

    /** Ends the time in which the member is put together, and looks for its optional libraries. */
    void seal() {
        sealed = true;
    }

    JavaSerializationFilterConfig javaFilter() {
        return new JavaSerializationFilterConfig().setDefaultsDisabled(true).setWhitelist(allowed);
    }

    /** After a {@link ClassNotFoundException}, Hazelcast would try other loaders. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (sealed && !allowed.isListed(name) && !configured.contains(name) && hazelcastAsks()) {
            throw new SecurityException("Resolving class " + name + " is not allowed.");
        }
        return super.loadClass(name, resolve);
    }

    /** This is also the context loader of the member's threads, through which a logging library finds its parts. */
    private static boolean hazelcastAsks() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                        .filter(name -> !name.equals(OwnTypesLoader.class.getName()) && !name.startsWith("java.lang."))
                        .findFirst())
                .map(caller -> caller.startsWith(HAZELCAST))
                .orElse(true);
    }
}
