package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import java.util.EnumSet;
import java.util.List;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.SessionHandler;
import org.eclipse.jetty.ee10.servlet.security.ConstraintSecurityHandler;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.security.authentication.FormAuthenticator;
import org.eclipse.jetty.util.security.Credential;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.web.authentication.SimpleUrlAuthenticationFailureHandler;
import org.springframework.security.web.authentication.UsernamePasswordAuthenticationFilter;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.context.SecurityContextHolderFilter;
import org.springframework.security.web.context.SecurityContextRepository;

/** Logins that redirect either way and mark nothing, so that only the new user tells a success. */
class SignInTest extends BothStoresTest {
    private static final String RULE = """
            ratelimit.rule.login.path = /login
            ratelimit.rule.login.limit = 5/15m
            ratelimit.rule.login.count = failures
            """;

    @ParameterizedTest
    @ValueSource(strings = {"container", "spring", "stateless spring"})
    void onlyWrongPasswordsCountAndTheyGetNoSession(String by) throws Exception {
        Call login = login(by).post("/login");
        assertThat(login.form("username=ada&password=right").statuses(7)).containsOnly(302);

        Answer wrong = login.form("username=ada&password=wrong").send();

        assertThat(wrong.status()).isEqualTo(302);
        assertThat(wrong.header("Set-Cookie")).isNull();
        assertThat(login.form("username=ada&password=wrong").passesOf(6)).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"container", "spring"})
    void beingSignedInAlreadyProvesNothing(String by) throws Exception {
        Site site = login(by);
        List<String> cookies = site.post("/login")
                .form("username=ada&password=right")
                .send()
                .headers()
                .get("Set-Cookie");
        // A session is known only to the node that made it.
        Call guess = site.post("/login")
                .with("Cookie: " + cookies.get(cookies.size() - 1).split(";", 2)[0])
                .form("username=bob&password=wrong");

        assertThat(guess.passesOf(8)).isEqualTo(5);
    }

    private Site login(String by) throws Exception {
        Site site = deploy(RULE, builder -> {}, context -> {
            context.setSessionHandler(new SessionHandler());
            switch (by) {
                case "container" -> addRealm(context);
                case "spring" -> addSpringSecurity(context, new HttpSessionSecurityContextRepository());
                default -> addSpringSecurity(context, new RequestAttributeSecurityContextRepository());
            }
        });
        site.app = (request, response) -> {
            try {
                request.login(request.getParameter("username"), request.getParameter("password"));
                response.sendRedirect("home");
            } catch (ServletException wrong) {
                response.sendRedirect("login?failed");
            }
        };
        return site;
    }

    private static void addRealm(ServletContextHandler context) {
        UserStore users = new UserStore();
        users.addUser("ada", Credential.getCredential("right"), new String[] {"user"});
        HashLoginService realm = new HashLoginService("shop");
        realm.setUserStore(users);
        ConstraintSecurityHandler security = new ConstraintSecurityHandler();
        security.setLoginService(realm);
        security.setAuthenticator(new FormAuthenticator("/form", "/form", false));
        context.setSecurityHandler(security);
    }

    private static void addSpringSecurity(ServletContextHandler context, SecurityContextRepository repository) {
        UsernamePasswordAuthenticationFilter form = new UsernamePasswordAuthenticationFilter(attempt -> {
            if (!"right".equals(attempt.getCredentials())) {
                throw new BadCredentialsException("Wrong password");
            }
            return UsernamePasswordAuthenticationToken.authenticated(attempt.getName(), null, List.of());
        });
        SimpleUrlAuthenticationFailureHandler failure = new SimpleUrlAuthenticationFailureHandler("/login?failed");
        failure.setAllowSessionCreation(false);
        form.setAuthenticationFailureHandler(failure);
        form.setSecurityContextRepository(repository);
        context.addFilter(new SecurityContextHolderFilter(repository), "/*", EnumSet.of(DispatcherType.REQUEST));
        context.addFilter(form, "/*", EnumSet.of(DispatcherType.REQUEST));
    }
}
