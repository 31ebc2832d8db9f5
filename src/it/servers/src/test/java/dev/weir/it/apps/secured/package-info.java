/** Has the form login of Spring Security, without Spring Boot. */
package dev.weir.it.apps.secured;
