package dev.weir.internal.reply;

import java.util.List;

/** A whole refusal, for an adapter to send as it is. The headers include {@code Content-Type}. */
@SuppressWarnings("ArrayRecordComponent") // Made for one response, and never compared.
public record Reply(int status, List<Header> headers, byte[] body) {}
