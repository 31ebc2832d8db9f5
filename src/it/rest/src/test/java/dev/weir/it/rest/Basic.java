package dev.weir.it.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** The Basic scheme of HTTP authentication. */
final class Basic {
    private Basic() {}

    static String header(String user, String password) {
        return "Authorization: Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }
}
