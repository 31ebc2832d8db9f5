package dev.weir.it.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sample.harness.BareWar;
import dev.weir.sample.harness.ServerProcess;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a script on another origin can read. Each server's page is the other's foreign origin. */
class CrossOriginIT {
    private static final String ONE_A_DAY = "-Dratelimit.forms.default=custom 1/1d";
    private static final String DISCLOSE = "-Dratelimit.forms.disclose-policy=true";
    private static final String PASSED = "200 Retry-After=null RateLimit=\"form\";r=0;t=86400, .* X-Own=yes body=";
    private static final String REFUSED =
            "429 Retry-After=(86\\d{3}) RateLimit=\"form\";r=0;t=\\1 X-Own=null body=.*rate_limited.*";

    /** An application with CORS of its own, which knows nothing of Weir's fields. */
    @WebServlet("/*")
    public static class App extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            if (request.getMethod().equals("GET")) {
                response.setHeader("Set-Cookie", "session=1");
                response.setContentType("text/html");
                response.getWriter().print("<!doctype html><title>Page</title>");
                return;
            }
            response.setHeader("Access-Control-Allow-Origin", request.getHeader("Origin"));
            response.setHeader("Access-Control-Allow-Credentials", "true");
            response.setHeader("Access-Control-Allow-Headers", "Content-Type");
            response.setHeader("Access-Control-Max-Age", "0");
            response.setHeader("Access-Control-Expose-Headers", "X-Own");
            response.setHeader("X-Own", "yes");
            response.getWriter().print(request.getCookies() == null ? "anonymous" : "cookie");
        }
    }

    @TempDir
    static Path directory;

    @AutoClose
    private static ServerProcess byDefault;

    @AutoClose
    private static ServerProcess listing;

    @AutoClose
    private static Browser browser;

    @BeforeAll
    static void start() throws Exception {
        Path war = BareWar.of(App.class, directory);
        byDefault = ServerProcess.serving(war, ONE_A_DAY, DISCLOSE);
        listing = ServerProcess.serving(war, ONE_A_DAY, DISCLOSE, "-Dratelimit.cors.origins=" + byDefault.origin());
        browser = new Browser();
    }

    @ParameterizedTest
    @CsvSource({"plain, text/plain", "preflighted, application/json"})
    void byDefaultAnyOriginReadsBothWithoutCredentials(String form, String type) {
        browser.open(listing.url("/"));

        assertThat(post(byDefault, form, "omit", type)).matches(PASSED + "anonymous");
        assertThat(post(byDefault, form, "omit", type)).matches(REFUSED);
    }

    @ParameterizedTest
    @CsvSource({
        "a, include, text/plain, cookie",
        "b, include, application/json, cookie",
        "c, omit, text/plain, anonymous"
    })
    void aListedOriginReadsBothWithAndWithoutCredentials(String form, String credentials, String type, String body) {
        browser.open(byDefault.url("/"));

        assertThat(post(listing, form, credentials, type)).matches(PASSED + body);
        assertThat(post(listing, form, credentials, type)).matches(REFUSED);
    }

    @Test
    void byDefaultARefusalIsHiddenFromAFetchWithCredentials() {
        browser.open(listing.url("/"));

        assertThat(post(byDefault, "hidden", "include", "text/plain")).matches(PASSED + "cookie");
        assertThat(post(byDefault, "hidden", "include", "text/plain")).isEqualTo("TypeError");
    }

    @Test
    void aRefusalIsHiddenFromAnOriginThatIsNotListed() {
        browser.open(byDefault.url("/").replace("127.0.0.1", "localhost"));

        assertThat(post(listing, "hidden", "omit", "text/plain")).matches(PASSED + "anonymous");
        assertThat(post(listing, "hidden", "omit", "text/plain")).isEqualTo("TypeError");
    }

    private static String post(ServerProcess server, String form, String credentials, String type) {
        return (String) browser.driver.executeScript("""
                const [url, credentials, type] = arguments;
                return fetch(url, { method: 'POST', credentials, headers: { 'Content-Type': type }, body: '{}' }).then(
                  async (response) => [
                    response.status,
                    ...['Retry-After', 'RateLimit', 'X-Own'].map((name) => `${name}=${response.headers.get(name)}`),
                    `body=${await response.text()}`,
                  ].join(' '),
                  (error) => error.name);
                """, server.url("/f/" + form), credentials, type);
    }
}
