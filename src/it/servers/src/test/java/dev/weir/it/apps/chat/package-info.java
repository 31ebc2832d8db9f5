/** Has a WebSocket endpoint. */
package dev.weir.it.apps.chat;
