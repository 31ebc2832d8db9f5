package dev.weir.internal.reply;

import dev.weir.Outcome;

/** The self-contained page for a refused navigation. Nothing of the request's is in it. */
final class SlowDownPage {
    private static final String STYLE = ":root{color-scheme:light dark}"
            + "body{margin:0;min-height:100vh;display:grid;place-items:center;font:1.06rem/1.55 system-ui,sans-serif;"
            + "word-break:keep-all}"
            + "main{max-width:30rem;margin:1.5rem;padding-left:1.5rem;border-left:4px solid #1b8a8f}"
            + "h1{margin:0;font-size:2rem;line-height:1.2}small{opacity:.7;overflow-wrap:anywhere}";

    private SlowDownPage() {}

    static String render(Language language, Outcome outcome, long retrySeconds, String requestId) {
        String title = language.title(outcome);
        return "<!doctype html><html lang=\"" + language.tag() + "\"><meta charset=\"utf-8\">"
                + "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>" + title
                + "</title><style>" + STYLE + "</style><main><h1>" + title + "</h1><p>" + language.reason(outcome)
                + (retrySeconds > 0 ? " " + language.retryIn(retrySeconds) : "") + "</p><p>" + language.advice()
                + "</p><small>" + language.reference() + ": <code>" + requestId + "</code></small></main></html>";
    }
}
