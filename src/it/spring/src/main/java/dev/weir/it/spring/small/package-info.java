/** Parts from which each test puts together a small application. Nothing scans this package. */
package dev.weir.it.spring.small;
