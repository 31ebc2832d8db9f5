package dev.weir.it.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.RateLimiter;
import dev.weir.jaxrs.RateLimited;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CompatibilityIT {
    /** By {@code Type} or {@code Type.member}, with what japicmp found there. */
    private final Map<String, String> breaks = new TreeMap<>();

    @Test
    void theBreaksAreExactlyThoseThatTheChangelogLists() throws Exception {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        for (String internal : List.of("dev.weir.internal", "dev.weir.jaxrs.internal")) {
            options.getFilters().getExcludes().add(new JavadocLikePackageFilter(internal, false));
        }

        new JarArchiveComparator(options)
                .compare(
                        List.of(released("filter"), released("jaxrs")),
                        List.of(current(RateLimiter.class), current(RateLimited.class)))
                .forEach(this::collect);

        assertThat(breaks.keySet()).as("%s", breaks).containsExactlyInAnyOrderElementsOf(listed());
    }

    private void collect(JApiClass type) {
        String name = type.getFullyQualifiedName().replaceFirst(".*\\.", "");
        note(name, type);
        note(name, type.getSuperclass());
        type.getInterfaces().forEach(implemented -> note(name, implemented));
        type.getConstructors().forEach(constructor -> note(name + ".new", constructor));
        type.getMethods().forEach(method -> note(name + "." + method.getName(), method));
        type.getFields().forEach(field -> note(name + "." + field.getName(), field));
    }

    private void note(String name, JApiCompatibility element) {
        element.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .forEach(change -> breaks.merge(name, change.getType().name(), (a, b) -> a + " " + b));
    }

    /** The names in the first column of the table under "Java API". */
    private static List<String> listed() throws IOException {
        String table = Files.readString(Path.of("../../../CHANGELOG.md"))
                .split("### Java API", 2)[1]
                .split("\n#", 2)[0];
        return Pattern.compile("`(\\w+(?:\\.\\w+)?)`")
                .matcher(table.replaceAll("(?m)^(\\|[^|]*)?.*", "$1"))
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    private static JApiCmpArchive released(String module) {
        return new JApiCmpArchive(new File("../released/target/weir-" + module + ".jar"), "released");
    }

    private static JApiCmpArchive current(Class<?> inJar) throws URISyntaxException {
        return new JApiCmpArchive(
                new File(inJar.getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()),
                "next");
    }
}
