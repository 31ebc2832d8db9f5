package dev.weir.it;

import dev.weir.it.harness.Payara;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class Payara6IT extends PayaraContract {
    @Override
    Server newServer() throws IOException {
        return new Payara(6);
    }

    /** Payara's Hazelcast cannot start an application's own member beside the jar of a newer one. */
    @Override
    War withOwnHazelcast(War war) throws IOException {
        return super.withOwnHazelcast(war).withoutJar("hazelcast");
    }

    @Test
    void twoNodesShareOneAllowance() throws IOException {
        assertSharesAllowancesWith(new Payara(6));
    }
}
