package dev.weir.jaxrs.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.jaxrs.manual.Page.Example;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Every Java example of the manual, compiled. One that shows its imports gets nothing added. */
final class JavaExamples implements AutoCloseable {
    private static final Pattern CLASS = Pattern.compile("(?m)^public class (\\w+)");
    private static final Pattern PACKAGE = Pattern.compile("^package ([\\w.]+);");
    private static final String IMPORTS = """
            import static org.assertj.core.api.Assertions.assertThat;
            import dev.weir.*; import dev.weir.jaxrs.*; import dev.weir.spi.*;
            import jakarta.enterprise.context.*; import jakarta.servlet.http.*; import jakarta.ws.rs.client.*;
            import java.time.*; import java.util.*;
            import org.glassfish.jersey.server.ResourceConfig;
            """;

    /** What the text around statements may take for granted. */
    private static final String STATEMENTS = """
            public class %s implements java.util.concurrent.Callable<Void> {
                RateLimiter limiter; HttpServletRequest request; HttpServletResponse response; boolean passwordIsRight;
                public Void call() throws Exception { %s return null; }
            }""";

    private final List<Source> sources = new ArrayList<>();
    private final URLClassLoader loader;

    JavaExamples(Path folder) throws IOException {
        for (Example example : Page.allExamples("java")) {
            sources.add(source(example));
        }
        StringWriter errors = new StringWriter();
        List<String> options = List.of("-proc:none", "-d", folder.toString());
        boolean compiled = ToolProvider.getSystemJavaCompiler()
                .getTask(errors, null, null, options, null, sources)
                .call();
        assertThat(compiled).as("%s", errors).isTrue();
        loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    }

    /** An instance of each example that has this text. */
    <T> List<T> containing(String text, Class<T> type) throws ReflectiveOperationException {
        List<T> found = new ArrayList<>();
        for (Source source : sources) {
            if (source.example.text().contains(text)) {
                found.add(type.cast(
                        loader.loadClass(source.className).getConstructor().newInstance()));
            }
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }

    private static Source source(Example example) {
        String text = example.text();
        Matcher declared = CLASS.matcher(text);
        if (declared.find()) {
            Matcher inPackage = PACKAGE.matcher(text);
            String name = (inPackage.find() ? inPackage.group(1) + "." : "") + declared.group(1);
            return new Source(example, name, text.contains("\nimport ") ? text : IMPORTS + text);
        }
        String name = example.toString().replaceAll("\\W", "_");
        String frame = text.startsWith("@") ? "public class %s { %s }" : STATEMENTS;
        return new Source(example, name, IMPORTS + frame.formatted(name, text));
    }

    private static final class Source extends SimpleJavaFileObject {
        final Example example;
        final String className;
        private final String code;

        Source(Example example, String className, String code) {
            super(URI.create("page:///" + className.replace('.', '/') + ".java"), Kind.SOURCE);
            this.example = example;
            this.className = className;
            this.code = code;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return code;
        }

        @Override
        public String getName() {
            return example.toString();
        }
    }
}
