/** An application whose requests end in every way, for the rules that have to know how. */
package dev.weir.it.apps.outcomes;
