package dev.weir.it.apps.chat;

import jakarta.websocket.OnMessage;
import jakarta.websocket.server.ServerEndpoint;

/** Echoes. */
@ServerEndpoint("/chat")
public class Chat {
    @OnMessage
    public String echo(String message) {
        return message;
    }
}
