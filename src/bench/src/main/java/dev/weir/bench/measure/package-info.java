/** What every suite shares: rows and their sides, the order of turns, and ratios worked out from samples. */
@NullMarked
package dev.weir.bench.measure;

import org.jspecify.annotations.NullMarked;
