package dev.weir.http;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The manual's pages, so that tests run their examples as they are written. */
public final class Docs {
    private Docs() {}

    public static String page(String name) throws IOException {
        return Files.readString(Path.of("..", "docs", name + ".md")).replace("\r", "");
    }

    /** The first configuration under that heading, among the recipes and the steps of the paid API. */
    static String recipe(String heading) throws IOException {
        String section = (page("recipes") + page("paid-api"))
                .split("\n#+ " + heading + "\n", 2)[1]
                .split("\n#+ ", 2)[0];
        return section.split("```properties\n", 2)[1].split("```", 2)[0];
    }
}
