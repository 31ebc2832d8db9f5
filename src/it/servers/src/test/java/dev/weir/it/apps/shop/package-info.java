/** An application with CDI, whose servlets and resources are found by scanning. */
package dev.weir.it.apps.shop;
