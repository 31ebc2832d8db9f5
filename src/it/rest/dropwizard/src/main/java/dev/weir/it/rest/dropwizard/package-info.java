/** A Dropwizard application that says nothing of Weir. */
package dev.weir.it.rest.dropwizard;
