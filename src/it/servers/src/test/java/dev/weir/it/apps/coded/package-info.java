/** An application that builds its limiter in code. */
package dev.weir.it.apps.coded;
