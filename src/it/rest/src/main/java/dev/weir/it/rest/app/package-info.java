/** The resources that every host serves. */
package dev.weir.it.rest.app;
