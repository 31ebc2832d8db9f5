/** Servlets that know nothing of Weir. */
package dev.weir.it.apps.pages;
