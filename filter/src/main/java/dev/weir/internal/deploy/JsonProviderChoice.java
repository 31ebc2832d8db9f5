package dev.weir.internal.deploy;

import jakarta.servlet.ServletContext;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Keeps Weir from changing an application's JSON. WildFly drops JSON-B for Jackson when it finds Jackson's annotations
 * anywhere in a WAR, and Hazelcast's jar has some. Fields marked {@code @JsonbTransient} would then be sent.
 */
final class JsonProviderChoice {
    private static final String PREFER_JACKSON = "resteasy.preferJacksonOverJsonB";

    private JsonProviderChoice() {}

    /** Undoes the switch if nothing but Hazelcast's jar, which is there for Weir, can have caused it. */
    static void restore(ServletContext context) {
        if (Boolean.parseBoolean(context.getInitParameter(PREFER_JACKSON))
                && System.getProperty(PREFER_JACKSON) == null
                && hasHazelcastsJar(context)
                && !isAdministratorsChoice()
                && !new WarFiles(context).anyMatch(JsonProviderChoice::isReason)) {
            // The context's parameter cannot be changed, but a servlet's overrides it.
            context.getServletRegistrations()
                    .values()
                    .forEach(servlet -> servlet.setInitParameter(PREFER_JACKSON, "false"));
        }
    }

    private static boolean hasHazelcastsJar(ServletContext context) {
        return Objects.requireNonNullElse(context.getResourcePaths("/WEB-INF/lib/"), Set.<String>of()).stream()
                .anyMatch(jar -> jar.contains("hazelcast"));
    }

    /** The subsystem's setting reaches the application as the same context parameter. */
    private static boolean isAdministratorsChoice() {
        try {
            return Boolean.parseBoolean(String.valueOf(ManagementFactory.getPlatformMBeanServer()
                    .getAttribute(new ObjectName("jboss.as:subsystem=jaxrs"), "resteasyPreferJacksonOverJsonb")));
        } catch (JMException unknown) {
            return false;
        }
    }

    private static boolean isReason(String path, Supplier<String> text) {
        if (path.contains("com/hazelcast/") || path.contains("dev/weir/internal/")) {
            return false;
        } else if (path.endsWith(".class")) {
            // An application that calls Hazelcast itself had the jar, and so Jackson, before it had Weir.
            String code = text.get();
            return code.contains("Lcom/fasterxml/jackson/annotation/")
                    || (path.startsWith("/WEB-INF/classes/") && code.contains("com/hazelcast/"));
        } else if (path.equals("/META-INF/MANIFEST.MF")) {
            // WildFly also searches the jars of an EAR that are named here, which cannot be read from the WAR.
            return text.get().contains("Class-Path:");
        }
        return path.endsWith(".xml") && text.get().contains(PREFER_JACKSON);
    }
}
