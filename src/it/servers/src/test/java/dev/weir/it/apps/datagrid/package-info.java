/** Shows what Payara's data grid holds, and which other Hazelcast members run beside it. */
package dev.weir.it.apps.datagrid;
