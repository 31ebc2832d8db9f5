package dev.weir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Visit;
import dev.weir.internal.request.PathPattern;
import dev.weir.spi.Form;
import dev.weir.testing.Stores;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Principal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Replays scenarios from a model in exact fractions, taking turns between the nodes. {@code -Dvectors=FILE} replays
 * another file.
 *
 * <p>Lines are tab-separated: {@code scenario NAME} empties the buckets, {@code form ID SETTING} defines or changes a
 * form, and {@code KIND MILLIS CLIENT TARGET STATUS R T} is a request with its expected summary.
 */
class VectorsTest {
    private final ManualClock clock = new ManualClock();
    private final Map<String, FormSettings> forms = new ConcurrentHashMap<>();

    @ParameterizedTest
    @EnumSource
    void everyRequestGetsTheModelsAnswer(Stores store) throws IOException {
        List<RateLimiter> nodes = store.start(() -> RateLimiter.builder()
                .clock(clock)
                .set("ratelimit.api.path", "/api/*")
                .set("ratelimit.headers", "draft-6")
                .set("ratelimit.forms.disclose-policy", "true")
                .formProvider(lookup -> Optional.ofNullable(forms.get(lookup.formId()))
                        .map(settings -> new Form(lookup.formId(), settings))));
        try {
            assertThat(replay(lines(), nodes)).as("requests replayed").isGreaterThan(4000);
        } finally {
            nodes.forEach(RateLimiter::close);
        }
    }

    private int replay(List<String> lines, List<RateLimiter> nodes) {
        String scenario = "";
        Instant start = clock.instant();
        int requests = 0;
        for (String line : lines) {
            List<String> fields = List.of(line.split("\t", -1));
            switch (fields.get(0)) {
                case "scenario" -> {
                    scenario = fields.get(1);
                    forms.clear();
                    // Every bucket refills, and every node forgets what it knew.
                    clock.advance(Duration.ofDays(2));
                    start = clock.instant();
                }
                case "form" -> {
                    forms.put(fields.get(1), FormSettings.parse(fields.get(2)));
                    nodes.forEach(RateLimiter::formsChanged);
                }
                default -> {
                    clock.set(start.plusMillis(Long.parseLong(fields.get(1))));
                    Gate node = Gate.of(nodes.get(requests++ % nodes.size()));
                    assertThat(answer(node, new Sent(fields.get(0), fields.get(2), fields.get(3))))
                            .as("%s: %s", scenario, line)
                            .isEqualTo(fields.subList(4, 7));
                }
            }
        }
        return requests;
    }

    private static List<String> answer(Gate gate, Sent request) {
        Visit visit = gate.newVisit();
        Decision refusal = visit.decide(request, List.of(PathPattern.split(request.path())), Stage.ONLY);
        if (refusal == null) {
            List<Header> fields = visit.fields(200, ResponseHeaders.NONE);
            return List.of("pass", value(fields, "RateLimit-Remaining"), value(fields, "RateLimit-Reset"));
        }
        Reply reply = visit.refuse(refusal, request, ResponseHeaders.NONE);
        return List.of("" + reply.status(), "" + refusal.remaining(), value(reply.headers(), "Retry-After"));
    }

    private static String value(List<Header> headers, String name) {
        return headers.stream()
                .filter(header -> header.name().equals(name))
                .map(Header::value)
                .findFirst()
                .orElse("-");
    }

    private static List<String> lines() throws IOException {
        String other = System.getProperty("vectors");
        if (other != null) {
            return Files.readAllLines(Path.of(other));
        }
        List<String> lines = new ArrayList<>();
        for (String name : List.of("documented", "random")) {
            try (InputStream in = VectorsTest.class.getResourceAsStream("/vectors/" + name + ".tsv")) {
                new String(in.readAllBytes(), UTF_8).lines().forEach(lines::add);
            }
        }
        return lines;
    }

    private record Sent(String kind, String peer, String target) implements Request {
        @Override
        public String method() {
            return kind.equals("submit") ? "POST" : "GET";
        }

        @Override
        public String host() {
            return "localhost";
        }

        @Override
        public String path() {
            return switch (kind) {
                case "api" -> "/api/items";
                case "submit" -> "/f/" + target;
                default -> "/f/" + target + "/" + kind;
            };
        }

        @Override
        public String query() {
            return null;
        }

        @Override
        public String header(String name) {
            return kind.equals("api") && name.equals("X-API-Key") ? target : null;
        }

        @Override
        public List<String> headers(String name) {
            return Stream.ofNullable(header(name)).toList();
        }

        @Override
        public Principal principal() {
            return null;
        }

        @Override
        public boolean mayHaveUnannouncedBody() {
            return false;
        }
    }
}
