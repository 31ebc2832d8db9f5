/** What holds on every Jakarta REST host, tested on applications in child JVMs. */
package dev.weir.it.rest;
