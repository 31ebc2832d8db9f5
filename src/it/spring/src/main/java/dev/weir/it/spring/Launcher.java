package dev.weir.it.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;

/**
 * Starts one application after another, since a JVM for each would take most of the suite's time. Each line of input
 * has, between tabs, the configuration classes, more class path, and Boot's arguments.
 */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] ignored) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        ConfigurableApplicationContext running = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (running != null) {
                running.close();
                running = null;
            }
            try {
                running = start(line.split("\t", -1));
                System.out.println(
                        "Launched on port " + running.getEnvironment().getProperty("local.server.port", "0"));
            } catch (RuntimeException | ClassNotFoundException e) {
                System.out.println("Launch failed: " + causes(e).replace('\n', ' '));
            }
        }
        System.exit(0);
    }

    private static ConfigurableApplicationContext start(String[] words) throws IOException, ClassNotFoundException {
        List<Class<?>> sources = new ArrayList<>();
        for (String name : words[0].split(",", -1)) {
            sources.add(Class.forName(name));
        }
        List<URL> more = new ArrayList<>();
        for (String entry : words[1].split(",", -1)) {
            if (!entry.isEmpty()) {
                more.add(Path.of(entry).toUri().toURL());
            }
        }
        ClassLoader own = Launcher.class.getClassLoader();
        ClassLoader loader = more.isEmpty() ? own : new URLClassLoader(more.toArray(URL[]::new), own);
        Thread.currentThread().setContextClassLoader(loader);
        return new SpringApplication(new DefaultResourceLoader(loader), sources.toArray(Class<?>[]::new))
                .run(Arrays.copyOfRange(words, 2, words.length));
    }

    private static String causes(Throwable thrown) {
        return thrown + (thrown.getCause() == null ? "" : " <- " + causes(thrown.getCause()));
    }
}
