package dev.weir.it.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Call;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What holds on the hosts that run Jersey, and authenticate in its filters. They map the suffix {@code .txt}. */
abstract class JerseyContract extends HostContract {
    @Test
    void aPathRuleByPrincipalWaitsForTheApplicationsFilters() {
        String ann = "Authorization: Token ann@" + UUID.randomUUID();

        assertThat(application.newVisitor().get("/shop/account").with(ann).statuses(2))
                .containsOnly(200);
        assertThat(application.newVisitor().get("/shop/account").with(ann).status())
                .isEqualTo(429);
    }

    @Test
    void aSuffixMappingIsChargedToItsPathOnce() {
        Call visitor = application.newVisitor();

        assertThat(visitor.get("/shop/door.txt").statuses(2)).containsExactly(200, 429);
        assertThat(visitor.get("/shop/door").status()).isEqualTo(429);
    }
}
