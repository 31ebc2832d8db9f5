/** An application that offers Weir Payara's data grid. */
package dev.weir.it.apps.borrowing;
