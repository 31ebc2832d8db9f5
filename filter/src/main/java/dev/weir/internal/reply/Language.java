package dev.weir.internal.reply;

import dev.weir.Outcome;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The words of the refusal page. */
enum Language {
    EN,
    KO,
    PT;

    static Language preferredIn(String acceptLanguage) {
        return Objects.requireNonNullElse(Preferences.best(acceptLanguage, Language::ofRange), EN);
    }

    private static @Nullable Language ofRange(String range) {
        int dash = range.indexOf('-');
        return switch (dash < 0 ? range : range.substring(0, dash)) {
            case "en", "*" -> EN;
            case "ko" -> KO;
            case "pt" -> PT;
            default -> null;
        };
    }

    String tag() {
        return say("en", "ko", "pt");
    }

    String title(Outcome outcome) {
        return switch (outcome) {
            case ALLOWED, LIMITED -> say("Slow down", "잠시만 기다려 주세요", "Vá com calma");
            case UNAVAILABLE, STORE_FULL -> say("Back in a moment", "잠시 후 다시 시도해 주세요", "Voltamos em instantes");
            case INVALID_COST -> say("That request is not valid", "요청이 올바르지 않습니다", "Solicitação inválida");
            case TOO_COSTLY, TOO_LONG -> say("That is too large", "요청이 너무 큽니다", "Solicitação grande demais");
        };
    }

    String reason(Outcome outcome) {
        return switch (outcome) {
            case ALLOWED, LIMITED ->
                say(
                        "There have been too many requests in a short time.",
                        "짧은 시간에 요청이 너무 많았습니다.",
                        "Houve solicitações demais em pouco tempo.");
            case UNAVAILABLE, STORE_FULL ->
                say(
                        "The site cannot take this request right now.",
                        "지금은 요청을 처리할 수 없습니다.",
                        "O site não pode atender a esta solicitação agora.");
            case INVALID_COST ->
                say(
                        "The site cannot read a value in this request. Waiting will not help.",
                        "요청에 읽을 수 없는 값이 있습니다. 기다려도 처리되지 않습니다.",
                        "O site não consegue ler um valor desta solicitação. Esperar não vai resolver.");
            case TOO_COSTLY, TOO_LONG ->
                say(
                        "This request is larger than the site accepts. Waiting will not help.",
                        "사이트에서 허용하는 크기를 넘었습니다. 기다려도 처리되지 않습니다.",
                        "Esta solicitação é maior do que o site aceita. Esperar não vai resolver.");
        };
    }

    String advice() {
        return say(
                "If you filled in a form, it was not accepted. Use the Back button to return to it.",
                "작성한 양식이 있다면 접수되지 않았습니다. 뒤로 가기를 누르면 양식으로 돌아갑니다.",
                "Se você preencheu um formulário, ele não foi aceito. Use o botão Voltar para retornar a ele.");
    }

    String reference() {
        return say("Reference", "참조 번호", "Referência");
    }

    /** Rounds up, so that whoever waits that long gets through. */
    String retryIn(long seconds) {
        long count = seconds < 120 ? seconds : seconds < 7200 ? (seconds + 59) / 60 : (seconds + 3599) / 3600;
        String unit = seconds < 120
                ? say(" second", "초", " segundo")
                : seconds < 7200 ? say(" minute", "분", " minuto") : say(" hour", "시간", " hora");
        String time = "<strong>" + count + unit + (count == 1 || this == KO ? "" : "s") + "</strong>";
        return say("Try again in ", "", "Tente novamente em ") + time + say(".", " 후에 다시 시도해 주세요.", ".");
    }

    private String say(String english, String korean, String portuguese) {
        return switch (this) {
            case EN -> english;
            case KO -> korean;
            case PT -> portuguese;
        };
    }
}
