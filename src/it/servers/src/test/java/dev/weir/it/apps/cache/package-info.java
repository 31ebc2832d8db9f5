/** Uses JCache. */
package dev.weir.it.apps.cache;
