/** An application as people write them, with Spring Security, JPA and Actuator. */
package dev.weir.it.spring.shop;
