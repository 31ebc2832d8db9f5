/** A members' area, whose logins the server handles. */
package dev.weir.it.apps.members;
