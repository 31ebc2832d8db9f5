/** The endpoints of the adapter contract, as a servlet. */
package dev.weir.it.apps.contract;
