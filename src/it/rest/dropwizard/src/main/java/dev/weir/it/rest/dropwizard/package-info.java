/** A Dropwizard application that registers nothing of Weir's. */
package dev.weir.it.rest.dropwizard;
