/** An application without CDI, whose Application lists its classes and none of Weir's. */
package dev.weir.it.apps.listed;
