/** An application that must not start. */
package dev.weir.it.apps.wrong;
