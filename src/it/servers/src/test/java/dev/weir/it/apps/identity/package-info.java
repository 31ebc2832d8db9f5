/** An identity store for Jakarta Security. */
package dev.weir.it.apps.identity;
