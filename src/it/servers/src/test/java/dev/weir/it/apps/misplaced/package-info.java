/** Annotations where no request is handled. A test deploys one class at a time. */
package dev.weir.it.apps.misplaced;
