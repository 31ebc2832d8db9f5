package dev.weir.bench.report;

import com.google.common.xml.XmlEscapers;
import dev.weir.bench.measure.Result;
import java.util.List;

/**
 * The main ratios, which are those with a target, as SVG for the manual.
 * The axis is logarithmic and better is always to the right, so a ratio of
 * times or bytes is drawn inverted. The chart brings its own background, which keeps it readable on a page whose theme
 * differs from the system's.
 */
public final class Chart {
    private static final int WIDTH = 1120;
    private static final int AXIS_LEFT = 470;
    private static final int AXIS_WIDTH = 380;
    private static final int TOP = 76;
    private static final int ROW_HEIGHT = 24;
    private static final double LEAST = 0.25;
    private static final double MOST = 64;

    private static final String HEAD = """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" role="img" font-family="system-ui, sans-serif" font-size="13">
            <title>Weir's measured ratios</title>
            <style>
              text { fill: #1f2328 } .page { fill: #fff } .grid { stroke: #d1d9e0 } .mark { stroke: #1f2328 }
              .better { fill: #54aeff } .worse { fill: #fb8f44 }
              @media (prefers-color-scheme: dark) {
                text { fill: #f0f6fc } .page { fill: #0d1117 } .grid { stroke: #3d444d } .mark { stroke: #f0f6fc }
                .better { fill: #1f6feb } .worse { fill: #bd561d }
              }
            </style>
            <rect class="page" width="100%%" height="100%%" rx="6"/>
            <text x="16" y="26" font-size="15" font-weight="600">How many times better than the other side</text>
            <text x="16" y="46">Bar: median. Thin line: quartiles. Times and bytes are drawn inverted.</text>
            """;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    public static String of(List<Result> results) {
        List<Result> rows = results.stream()
                .filter(result -> result.target() != null && !result.others().isEmpty())
                .toList();
        int bottom = TOP + rows.size() * ROW_HEIGHT;
        Chart chart = new Chart();
        chart.svg.append(HEAD.formatted(WIDTH, bottom + 12));
        for (double tick = LEAST; tick <= MOST; tick *= 2) {
            chart.line("grid", x(tick), TOP, x(tick), bottom, 1);
            chart.text(x(tick), TOP - 6, "middle", Numbers.plain(tick) + "×");
        }
        for (int i = 0; i < rows.size(); i++) {
            chart.row(rows.get(i), TOP + i * ROW_HEIGHT + ROW_HEIGHT / 2);
        }
        return chart.svg + "</svg>\n";
    }

    private void row(Result result, int y) {
        text(AXIS_LEFT - 12, y + 4, "end", result.work().replace("`", ""));
        int end = x(result, result.value().median());
        svg.append("<rect class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"14\"/>\n"
                .formatted(end < x(1) ? "worse" : "better", Math.min(end, x(1)), y - 7, Math.abs(end - x(1))));
        line(
                "mark",
                x(result, result.value().low()),
                y,
                x(result, result.value().high()),
                y,
                1);
        text(
                AXIS_LEFT + AXIS_WIDTH + 12,
                y + 4,
                "start",
                Numbers.value(result, result.value().median()) + " of "
                        + result.others().get(0).label());
    }

    private void line(String style, int x1, int y1, int x2, int y2, int width) {
        svg.append("<path class=\"%s\" d=\"M%s %sL%s %s\" stroke-width=\"%s\"/>\n"
                .formatted(style, x1, y1, x2, y2, width));
    }

    private void text(int x, int y, String anchor, String content) {
        svg.append("<text x=\"%s\" y=\"%s\" text-anchor=\"%s\">%s</text>\n"
                .formatted(x, y, anchor, XmlEscapers.xmlContentEscaper().escape(content)));
    }

    private static int x(Result result, double ratio) {
        return x(result.metric().moreIsBetter() ? ratio : 1 / Math.max(ratio, 1 / MOST));
    }

    private static int x(double timesBetter) {
        double onAxis = Math.max(LEAST, Math.min(MOST, timesBetter));
        return AXIS_LEFT + (int) Math.round(AXIS_WIDTH * Math.log(onAxis / LEAST) / Math.log(MOST / LEAST));
    }
}
