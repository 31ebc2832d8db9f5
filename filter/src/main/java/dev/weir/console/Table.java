package dev.weir.console;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table whose cells carry their headings, so that a narrow screen can show each row as a block. */
final class Table {
    private Table() {}

    /** @param rows the first cell of each names it */
    static Html of(String kind, List<String> headings, Stream<List<?>> rows) {
        return Html.of(
                "<table class=\"{}\"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>",
                kind,
                Html.join(headings.stream().map(heading -> Html.of("<th scope=\"col\">{}</th>", heading))),
                Html.join(rows.map(cells -> row(headings, cells))));
    }

    private static Html row(List<String> headings, List<?> cells) {
        return Html.of(
                "<tr><th scope=\"row\">{}</th>{}</tr>",
                cells.get(0),
                Html.join(IntStream.range(1, cells.size())
                        .mapToObj(i -> Html.of("<td data-label=\"{}\">{}</td>", headings.get(i), cells.get(i)))));
    }
}
