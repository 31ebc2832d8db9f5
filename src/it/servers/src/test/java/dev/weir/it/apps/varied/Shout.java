package dev.weir.it.apps.varied;

import jakarta.websocket.OnMessage;
import jakarta.websocket.server.ServerEndpoint;
import java.util.Locale;

@ServerEndpoint("/{rule}/socket")
public class Shout {
    @OnMessage
    public String answer(String message) {
        return message.toUpperCase(Locale.ROOT);
    }
}
