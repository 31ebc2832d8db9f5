/** Applications on Tomcat that keep their quotas in a real PostgreSQL, while nodes and the database stop and fail. */
package dev.weir.it.database;
