/** An API with an OpenAPI filter and a health check of its own. */
package dev.weir.it.apps.polished;
