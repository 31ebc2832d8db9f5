package dev.weir.console;

import jakarta.servlet.http.HttpServletRequest;

/** The hidden field without which Spring Security, where it stands in front, would refuse the page's forms. */
final class CsrfField {
    /** The name of both the request's attribute and its type, which most applications do not have. */
    private static final String TOKEN = "org.springframework.security.web.csrf.CsrfToken";

    private CsrfField() {}

    static Html of(HttpServletRequest request) {
        Object token = request.getAttribute(TOKEN);
        if (token == null) {
            return Html.NONE;
        }
        try {
            Class<?> type = Class.forName(TOKEN, false, token.getClass().getClassLoader());
            return Html.of(
                    "<input type=\"hidden\" name=\"{}\" value=\"{}\">",
                    type.getMethod("getParameterName").invoke(token),
                    type.getMethod("getToken").invoke(token));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Spring Security's CSRF token cannot be read.", e);
        }
    }
}
