package dev.weir.jaxrs.internal.pacing;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.api.Test;

class OriginsTest {
    private final Origins origins = new Origins();

    private Origin of(String uri) {
        return origins.of(URI.create(uri));
    }

    @Test
    void anOriginIsSchemeHostAndPort() {
        assertThat(of("https://a.example/x"))
                .isSameAs(of("HTTPS://A.example:443/y?z"))
                .isNotSameAs(of("http://a.example:443/x"))
                .isNotSameAs(of("https://a.example:444/x"))
                .isNotSameAs(of("https://b.example/x"));
        assertThat(of("http://my_api/")).isNotSameAs(of("http://your_api/"));
    }

    @Test
    void forgetsTheLeastRecentlyCalled() {
        Origin idle = of("http://idle.example");
        Origin busy = of("http://busy.example");
        for (int i = 0; i < Origins.CAPACITY; i++) {
            of("http://host" + i + ".example");
            assertThat(of("http://busy.example")).isSameAs(busy);
        }
        assertThat(of("http://idle.example")).isNotSameAs(idle);
    }
}
