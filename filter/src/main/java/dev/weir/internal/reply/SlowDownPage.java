package dev.weir.internal.reply;

import dev.weir.Outcome;

/** The self-contained page for a refused navigation. Nothing of the request's is in it. */
final class SlowDownPage {
    private static final String STYLE = ":root{color-scheme:light dark}"
            + "body{margin:0;min-height:90vh;display:grid;place-items:center;font:1rem/1.55 system-ui,sans-serif;"
            + "word-break:keep-all}"
            + "main{max-width:27rem;margin:1rem;padding:clamp(1.25rem,5vw,2.25rem);border:1px solid #8885;"
            + "border-radius:1rem}"
            + "h1{margin:0;font-size:1.75rem;line-height:1.25}"
            + ".wait{margin:1.5rem 0;font-size:1.2rem}strong{white-space:nowrap}"
            // The bar fills as the wait runs out, which takes no script.
            + ".wait:after{content:'';display:block;height:.5rem;margin-top:.6rem;border-radius:1rem;"
            + "background:linear-gradient(#1b98a3,#1b98a3) 0/0 no-repeat #8884;animation:fill var(--s) linear forwards}"
            + "@keyframes fill{to{background-size:100%}}"
            + "@media(prefers-reduced-motion){.wait:after{display:none}}"
            + "small{opacity:.7;overflow-wrap:anywhere}";

    private SlowDownPage() {}

    static String render(Language language, Outcome outcome, long retrySeconds, String requestId) {
        String title = language.title(outcome);
        String wait = retrySeconds > 0
                ? "<p class=\"wait\" style=\"--s:" + retrySeconds + "s\">" + language.retryIn(retrySeconds) + "</p>"
                : "";
        return "<!doctype html><html lang=\"" + language.tag() + "\"><meta charset=\"utf-8\">"
                + "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>" + title
                + "</title><style>" + STYLE + "</style><main><h1>" + title + "</h1><p>" + language.reason(outcome)
                + "</p>" + wait + "<p>" + language.advice() + "</p><small>" + language.reference() + ": <code>"
                + requestId + "</code></small></main></html>";
    }
}
