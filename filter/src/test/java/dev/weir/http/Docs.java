package dev.weir.http;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The manual's pages, so that tests run their examples as they are written. */
public final class Docs {
    private Docs() {}

    public static String page(String name) throws IOException {
        return Files.readString(Path.of("..", "docs", name + ".md")).replace("\r", "");
    }

    /** The fenced blocks in that language. */
    static List<String> blocks(String text, String language) {
        return Pattern.compile("^```" + language + "\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE)
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** The configuration under that heading of the operations page. */
    static String recipe(String heading) throws IOException {
        String section =
                page("operations").split("\n#+ " + heading + "\n", 2)[1].split("\n#+ ", 2)[0];
        return blocks(section, "properties").get(0);
    }
}
