/** What a decision looks like in HTTP: quota fields, CORS and refusals. It knows neither servlets nor JAX-RS. */
@NullMarked
package dev.weir.internal.reply;

import org.jspecify.annotations.NullMarked;
