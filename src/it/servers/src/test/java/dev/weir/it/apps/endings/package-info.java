/** A login whose failure only Jakarta REST can see. */
package dev.weir.it.apps.endings;
