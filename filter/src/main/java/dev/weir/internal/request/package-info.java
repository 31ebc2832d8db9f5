/** Reading a request, whichever API delivered it: who sent it, and which paths it matches. */
@NullMarked
package dev.weir.internal.request;

import org.jspecify.annotations.NullMarked;
