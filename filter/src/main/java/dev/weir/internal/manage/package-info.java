/** What operators see and do: counters in JMX and Micrometer, and the JMX operations. No address or key is published. */
@NullMarked
package dev.weir.internal.manage;

import org.jspecify.annotations.NullMarked;
