package dev.weir.internal.deploy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The classes and descriptors of a WAR, also those in its jars. Searching them is slow, so it is for rare cases. */
public final class WarFiles {
    private final ServletContext context;

    public WarFiles(ServletContext context) {
        this.context = context;
    }

    /**
     * Tries the files until one matches.
     *
     * @param test is given the path, which within a jar has no leading slash, and may ask once for the bytes as Latin-1
     */
    public boolean anyMatch(BiPredicate<String, Supplier<String>> test) {
        return anyMatch("/", test);
    }

    private boolean anyMatch(String path, BiPredicate<String, Supplier<String>> test) {
        if (path.endsWith("/")) {
            return (path.equals("/") || path.startsWith("/WEB-INF/") || path.startsWith("/META-INF/"))
                    && Objects.requireNonNullElse(context.getResourcePaths(path), Set.<String>of()).stream()
                            .anyMatch(child -> anyMatch(child, test));
        }
        try (InputStream in = context.getResourceAsStream(path)) {
            return in != null
                    && (path.endsWith(".jar")
                            ? anyMatch(new ZipInputStream(in), test)
                            : test.test(path, () -> text(in)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean anyMatch(ZipInputStream jar, BiPredicate<String, Supplier<String>> test) throws IOException {
        for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
            if (test.test(entry.getName(), () -> text(jar))) {
                return true;
            }
        }
        return false;
    }

    private static String text(InputStream file) {
        try {
            return new String(file.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
