package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.internal.adapter.Gate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest extends ApiTest {
    @BeforeEach
    void startTheShop() {
        start(builder -> builder.rule(Rule.named("login")
                        .path("/login")
                        .option("methods", "POST")
                        .limit("5/1m, 20/1h")
                        .option("ban", "15m"))
                .rule(Rule.named("orders")
                        .path("/orders/{id}")
                        .option("exclude", "/orders/open")
                        .limit("9/1m")
                        .key("api-key + path:id")
                        .option("dry-run", "true"))
                .set("ratelimit.form.raffle", "strict"));
        nodes.forEach(node -> Gate.of(node).mount("/shop"));
    }

    @ParameterizedTest
    @CsvSource({
        "POST, /login, login",
        "post, /shop/login?next=/orders/7, login",
        "POST, https://shop.example/shop//%6cogin;v=1, login",
        "GET, /login, ''",
        "GET, /orders/7, orders",
        "GET, /orders/open, ''",
        "HEAD, /f/contact/schema, schema"
    })
    void namesTheRulesThatARequestWouldMeet(String method, String path, String rules) {
        assertThat(String.join(
                        " ",
                        node().explain(method, path).stream()
                                .map(RuleSummary::name)
                                .toList()))
                .isEqualTo(rules);
    }

    @Test
    void saysTheirLimitsAndKeys() {
        assertThat(node().explain("POST", "/login"))
                .containsExactly(new RuleSummary("login", "POST /login", "5/1m, 20/1h; ban 15m", "ip", false));
        assertThat(node().explain("GET", "/orders/7"))
                .containsExactly(new RuleSummary(
                        "orders", "/orders/{id} except /orders/open", "9/1m", "api-key + path:id", true));
        assertThat(node().explain("POST", "/f/Raffle").get(0).limits()).startsWith("strict; across forms 30/1m");
    }

    @Test
    void aPathWithoutItsSlashIsAnError() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node().explain("GET", "login"))
                .withMessageContaining("such as POST and /login");
    }

    @Test
    void aDryRunRefusesNoOperation() {
        assertThat(Gate.of(node()).mayRefuse("POST", "/f/{name}")).isTrue();
        assertThat(Gate.of(node()).mayRefuse("GET", "/orders/{number}")).isFalse();
    }
}
