package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Limit;
import dev.weir.kit.Call;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Resolver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class PlansTest extends BothStoresTest {
    @Test
    void anAccountsKeysShareItsPlansLimitsAndAnUpgradeShowsAtOnce() throws Exception {
        Set<String> paying = ConcurrentHashMap.newKeySet();
        Plans plans = new Plans(Map.of("k1", "acme", "k2", "acme"), paying);
        Call items = deploy(
                        Docs.recipe("Count by API key") + Docs.recipe("Limits per plan"),
                        builder -> builder.resolver(plans))
                .get("/api/items");

        assertThat(items.with("X-API-Key: k1").send().header("RateLimit")).isEqualTo("\"api\";r=59;t=59");
        assertThat(items.with("X-API-Key: k2").send().header("RateLimit")).isEqualTo("\"api\";r=58;t=58");
        assertThat(items.with("X-API-Key: made-up").send().header("RateLimit")).isEqualTo("\"api\";r=59;t=59");
        assertThat(items.send().header("RateLimit")).isEqualTo("\"api\";r=58;t=58");

        paying.add("acme");

        assertThat(items.with("X-API-Key: k1").send().header("RateLimit"))
                .isEqualTo("\"api-1m\";r=999;t=60, \"api-1d\";r=99999;t=86400");
    }

    record Plans(Map<String, String> accountsByKey, Set<String> paying) implements Resolver {
        @Override
        public String name() {
            return "plans";
        }

        @Override
        public Optional<String> identify(ClientRequest request) {
            return request.apiKey().map(accountsByKey::get);
        }

        @Override
        public List<Limit> limits(String account) {
            return paying.contains(account) ? List.of(Limit.parse("1000/1m"), Limit.parse("100000/1d")) : List.of();
        }
    }
}
