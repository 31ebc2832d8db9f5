/** The executable jar that the tests start, and what its applications share. */
package dev.weir.it.spring;
