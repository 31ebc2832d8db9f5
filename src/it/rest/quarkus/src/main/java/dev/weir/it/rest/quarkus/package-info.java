/** What only the Quarkus applications have. */
package dev.weir.it.rest.quarkus;
