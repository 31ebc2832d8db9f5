/** An API with a MicroProfile OpenAPI document. It has no beans. */
package dev.weir.it.apps.described;
