/**
 * What all test suites share: ports, an HTTP client, concurrent callers, child processes, a Jetty server, and the
 * contract that every adapter keeps. Nothing here depends on Weir, so it serves old releases and foreign hosts too.
 */
package dev.weir.kit;
