package dev.weir.jaxrs.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual. */
record Page(Path file, String text) {
    private static final Path ROOT = Path.of("..");
    private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```");

    /** A fenced block. */
    record Example(Page page, int offset, String language, String text) {
        /** Where its second-level heading stands. */
        int section() {
            return page.text.lastIndexOf("\n## ", offset);
        }

        @Override
        public String toString() {
            return page + ":" + (page.text.substring(0, offset).lines().count() + 1);
        }
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(Page::read)
                    .toList();
        }
    }

    static List<Example> allExamples(String language) throws IOException {
        return all().stream().flatMap(page -> page.examples(language).stream()).toList();
    }

    static Page named(String name) {
        return read(ROOT.resolve("docs").resolve(name + ".md"));
    }

    static Page read(Path file) {
        try {
            return new Page(file, Files.readString(file).replace("\r", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Example> examples() {
        return FENCED.matcher(text)
                .results()
                .map(block -> new Example(this, block.start(), block.group(1), block.group(2)))
                .toList();
    }

    List<Example> examples(String language) {
        return examples().stream()
                .filter(example -> example.language.equals(language))
                .toList();
    }

    List<String> links() {
        return inProse("]\\(([^)]+)\\)").toList();
    }

    /** As GitHub makes them from the headings. */
    List<String> anchors() {
        return inProse("(?m)^#+ (.+)")
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }

    private Stream<String> inProse(String pattern) {
        return Pattern.compile(pattern)
                .matcher(FENCED.matcher(text).replaceAll(""))
                .results()
                .map(found -> found.group(1));
    }
}
