package dev.weir.internal.deploy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Keeps Weir from changing an application's JSON. WildFly drops JSON-B for Jackson when it finds Jackson's annotations
 * anywhere in a WAR, and Hazelcast's jar has some. Fields marked {@code @JsonbTransient} would then be sent.
 */
final class JsonProviderChoice {
    private static final String PREFER_JACKSON = "resteasy.preferJacksonOverJsonB";

    private final ServletContext context;

    private JsonProviderChoice(ServletContext context) {
        this.context = context;
    }

    /** Undoes the switch if nothing but the jar that Weir brought can have caused it. */
    static void restore(ServletContext context) {
        if (Boolean.parseBoolean(context.getInitParameter(PREFER_JACKSON))
                && System.getProperty(PREFER_JACKSON) == null
                && !new JsonProviderChoice(context).hasOwnReason("/")) {
            // The context's parameter cannot be changed, but a servlet's overrides it.
            context.getServletRegistrations()
                    .values()
                    .forEach(servlet -> servlet.setInitParameter(PREFER_JACKSON, "false"));
        }
    }

    private boolean hasOwnReason(String path) {
        if (path.endsWith("/")) {
            return (path.equals("/") || path.startsWith("/WEB-INF/") || path.startsWith("/META-INF/"))
                    && Objects.requireNonNullElse(context.getResourcePaths(path), Set.<String>of()).stream()
                            .anyMatch(this::hasOwnReason);
        }
        try (InputStream in = context.getResourceAsStream(path)) {
            return in != null && (path.endsWith(".jar") ? hasOwnReason(new ZipInputStream(in)) : isReason(path, in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean hasOwnReason(ZipInputStream jar) throws IOException {
        for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
            if (isReason(entry.getName(), jar)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isReason(String path, InputStream file) throws IOException {
        if (path.contains("com/hazelcast/") || path.contains("dev/weir/internal/")) {
            return false;
        } else if (path.endsWith(".class")) {
            // An application that calls Hazelcast itself had the jar, and so Jackson, before it had Weir.
            String code = text(file);
            return code.contains("Lcom/fasterxml/jackson/annotation/")
                    || (path.startsWith("/WEB-INF/classes/") && code.contains("com/hazelcast/"));
        } else if (path.equals("/META-INF/MANIFEST.MF")) {
            // WildFly also searches the jars of an EAR that are named here, which cannot be read from the WAR.
            return text(file).contains("Class-Path:");
        }
        return path.endsWith(".xml") && text(file).contains(PREFER_JACKSON);
    }

    private static String text(InputStream file) throws IOException {
        return new String(file.readAllBytes(), ISO_8859_1);
    }
}
