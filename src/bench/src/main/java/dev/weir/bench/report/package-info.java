/** Results as a Markdown table and an SVG chart. */
@NullMarked
package dev.weir.bench.report;

import org.jspecify.annotations.NullMarked;
