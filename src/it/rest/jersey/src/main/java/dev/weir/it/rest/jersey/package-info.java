/** Jersey on Grizzly, with no servlets. */
package dev.weir.it.rest.jersey;
