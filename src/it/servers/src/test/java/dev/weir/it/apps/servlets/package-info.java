/** Servlets with the annotation in each place that it can have, and registered in each way. */
package dev.weir.it.apps.servlets;
