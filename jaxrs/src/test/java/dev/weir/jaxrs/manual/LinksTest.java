package dev.weir.jaxrs.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    @ParameterizedTest
    @MethodSource("dev.weir.jaxrs.manual.Page#all")
    void everyLinkLeadsToAFileAndItsHeading(Page page) {
        assertThat(page.links())
                .filteredOn(link -> !link.startsWith("https://") && !leadsSomewhere(page, link))
                .isEmpty();
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        List<Page> pages = Page.all();
        Page readme = pages.get(0);

        assertThat(readme.links().stream().map(readme.file()::resolveSibling))
                .containsAll(pages.stream().skip(1).map(Page::file).toList());
    }

    private static boolean leadsSomewhere(Page from, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? from.file() : from.file().resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1 || Page.read(target).anchors().contains(parts[1]));
    }
}
