/** The endpoints of the adapter contract, as servlets with annotations. */
package dev.weir.it.apps.contract.annotated;
