package dev.weir.jaxrs.internal.pacing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotaFieldsTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            200 | RateLimit: "a";r=0;t=7                                                    | 7000
            200 | RateLimit: "a";r=3;t=8                                                    | 2000
            200 | RateLimit: "a";r=26;t=54 & RateLimit-Policy: "a";q=100;w=60               | 0
            200 | RateLimit: "a";r=25;t=52 & RateLimit-Policy: "a";q=100;w=60               | 2000
            200 | RateLimit: "a";r=0 & RateLimit-Policy: "a";q=100;w=60                     | 60000
            200 | RateLimit: "a";r=9;t=10, "b";r=0;t=4                                      | 4000
            200 | RateLimit: "a";a=0;w=7                                                    | 7000
            200 | RateLimit: "a";a=4;w=7;c=5                                                | 7000
            200 | RateLimit: "a";a=15;w=8;c=5                                               | 2000
            200 | RateLimit-Remaining: 0 & RateLimit-Reset: 9 & RateLimit-Limit: 10         | 9000
            200 | RateLimit-Remaining: 9 & RateLimit-Reset: 9 & RateLimit-Limit: 10         | 0
            429 | Retry-After: 3 & RateLimit: "a";r=0;t=7                                   | 3000
            200 | Retry-After: 3 & RateLimit: "a";r=0;t=7                                   | 3000
            429 | Retry-After: soon & RateLimit: "a";r=0;t=7                                | 7000
            503 | Retry-After: Tue, 01 Jan 2030 00:00:05 GMT                                | 5000
            429 | Retry-After: Tue, 01 Jan 2030 01:00:05 GMT & Date: Tue, 01 Jan 2030 01:00:00 GMT | 5000
            429 | Retry-After: Mon, 01 Jan 2029 00:00:05 GMT                                | 0
            429 | Retry-After: 999999999999999                                              | 315360000000
            200 | RateLimit: "a";r=0;t=7 & Age: 0                                           | 7000
            200 | RateLimit: "a";r=0;t=7 & Age: 1                                           |
            202 | Retry-After: 3                                                            |
            429 | Retry-After: -3                                                           |
            200 | RateLimit: "a";r=-1;t=7                                                   |
            200 | RateLimit: "a";r=0;t=1.5 & RateLimit-Policy: "a";q=100;w=60               |
            200 | RateLimit: "a";r=0;t=7,                                                   |
            200 | RateLimit: limit=10, remaining=0, reset=5                                 | 5000
            200 | RateLimit: limit=10,remaining=9,reset=5 & RateLimit-Policy: 10;w=60       | 0
            503 | Retry-After: Tuesday, 01-Jan-30 00:00:05 GMT                              | 5000
            503 | Retry-After: Tue Jan  1 00:00:05 2030                                     | 5000
            503 | Retry-After: Fri Jan 11 00:00:05 2030 & Date: Friday, 11-Jan-30 00:00:00 GMT | 5000
            503 | Retry-After: Sunday, 06-Nov-94 08:49:37 GMT                               | 0
            200 | X-RateLimit-Remaining: 0 & X-RateLimit-Reset: 1893456009                  | 9000
            200 | X-RateLimit-Remaining: 0 & X-RateLimit-Reset: 1893456008.25               | 9000
            200 | X-RateLimit-Remaining: 0 & X-RateLimit-Reset: 1893456009000               | 9000
            200 | X-RateLimit-Remaining: 0 & X-RateLimit-Reset: 1893459609 & Date: Tue, 01 Jan 2030 01:00:00 GMT | 9000
            200 | X-Rate-Limit-Remaining: 0 & X-Rate-Limit-Reset: 9                         | 9000
            200 | X-RateLimit-Remaining: 9 & X-RateLimit-Reset: 9 & X-RateLimit-Limit: 10   | 0
            200 | RateLimit: api;a=0 & RateLimit-Policy: "api";q=100;w=60                   | 60000
            200 | RateLimit: "api";a=0 & RateLimit-Policy: API;q=100;w=60                   | 60000
            200 | RateLimit: "a";a=10;w=6;c=25 & RateLimit-Policy: "a";q=100;w=60           | 9000
            200 | RateLimit: "c";r=0;t=1 & RateLimit-Policy: "c";q=2;qu="concurrent-requests" |
            200 | RateLimit: "c";r=0;t=9, "a";r=3;t=8 & RateLimit-Policy: "c";q=2;qu="concurrent-requests" | 2000
            429 | Retry-After: 1 & RateLimit: "c";r=0 & RateLimit-Policy: "c";q=2;qu="concurrent-requests" | 1000
            200 | RateLimit-Remaining: 0,1 & RateLimit-Reset: 9                             |
            """)
    void pausesAsTheFieldsSay(int status, String fields, Long pauseMillis) {
        Map<String, String> headers = new HashMap<>();
        for (String field : fields.split(" & ", -1)) {
            String[] nameAndValue = field.split(": ", 2);
            headers.put(nameAndValue[0], nameAndValue[1]);
        }

        QuotaFields read = new QuotaFields(headers::get, NOW);

        assertThat(read.retryAfter(status)
                        .or(() -> read.quotas().stream()
                                .map(quota -> quota.pause(0))
                                .max(Duration::compareTo))
                        .map(Duration::toMillis)
                        .orElse(null))
                .isEqualTo(pauseMillis);
    }
}
