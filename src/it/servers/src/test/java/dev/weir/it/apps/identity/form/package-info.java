/** Chooses the form mechanism of Jakarta Security. */
package dev.weir.it.apps.identity.form;
