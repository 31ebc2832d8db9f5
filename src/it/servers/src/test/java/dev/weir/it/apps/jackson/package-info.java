/** Part of an application that has chosen Jackson. */
package dev.weir.it.apps.jackson;
