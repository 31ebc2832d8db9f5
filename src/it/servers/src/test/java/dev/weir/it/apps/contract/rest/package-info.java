/** The endpoints of the adapter contract, in Jakarta REST. */
package dev.weir.it.apps.contract.rest;
