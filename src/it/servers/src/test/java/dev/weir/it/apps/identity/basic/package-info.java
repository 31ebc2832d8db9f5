/** Chooses the Basic mechanism of Jakarta Security. */
package dev.weir.it.apps.identity.basic;
