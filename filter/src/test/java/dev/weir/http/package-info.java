/** The filter's behaviour through real HTTP: embedded Jetty, raw sockets, real Hazelcast members and a manual clock. */
package dev.weir.http;
