package dev.weir.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerCallsTest {
    private static final ClassLoader SERVER = ClassLoader.getPlatformClassLoader();

    /** Has the server make a thread. It is loaded anew, with Weir's classes, as an application is. */
    public static final class Application implements Function<Boolean, Thread> {
        @Override
        public Thread apply(Boolean direct) {
            ThreadFactory server = Executors.defaultThreadFactory();
            return (direct
                            ? server
                            : new ServerCalls(ClassLoader.getPlatformClassLoader())
                                    .through(ThreadFactory.class, server))
                    .newThread(null);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aThreadOfTheServersKeepsTheApplicationOnlyAfterADirectCall(boolean direct) throws Exception {
        Thread[] made = new Thread[1];
        WeakReference<ClassLoader> application = runAndUndeploy(direct, made);

        System.gc();

        assertThat(application.refersTo(null)).isEqualTo(!direct);
        assertThat(made[0].getName()).startsWith("pool-");
    }

    @Test
    void whatTheServerThrowsArrivesAsItIs() {
        Iterator<?> empty =
                new ServerCalls(SERVER).through(Iterator.class, List.of().iterator());

        assertThatThrownBy(empty::next).isInstanceOf(NoSuchElementException.class);
    }

    @SuppressWarnings("unchecked")
    private static WeakReference<ClassLoader> runAndUndeploy(boolean direct, Thread[] made)
            throws IOException, ReflectiveOperationException {
        URL[] classes = Stream.of(ServerCalls.class, Application.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(classes, SERVER)) {
            Thread.currentThread().setContextClassLoader(loader);
            Object application = loader.loadClass(Application.class.getName())
                    .getConstructor()
                    .newInstance();
            made[0] = ((Function<Boolean, Thread>) application).apply(direct);
            return new WeakReference<>(loader);
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }
}
