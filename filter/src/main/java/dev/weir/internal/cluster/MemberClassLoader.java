package dev.weir.internal.cluster;

import com.hazelcast.core.Hazelcast;
import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * Takes Hazelcast's classes and service files from wherever Hazelcast itself was loaded, and the rest from the
 * application. Payara loads its own Hazelcast first, which would otherwise read the service files of the newer one in
 * the WAR.
 */
final class MemberClassLoader extends ClassLoader {
    private final ClassLoader hazelcast = Hazelcast.class.getClassLoader();

    MemberClassLoader() {
        super(MemberClassLoader.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.startsWith("com.hazelcast.") ? hazelcast.loadClass(name) : super.loadClass(name, resolve);
    }

    @Override
    public @Nullable URL getResource(String name) {
        return isHazelcasts(name) ? hazelcast.getResource(name) : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return isHazelcasts(name) ? hazelcast.getResources(name) : super.getResources(name);
    }

    private static boolean isHazelcasts(String resource) {
        return resource.contains("hazelcast");
    }
}
