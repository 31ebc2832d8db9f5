/** A resource whose only annotation is on an interface that knows nothing of Jakarta REST. */
package dev.weir.it.apps.supertype;
