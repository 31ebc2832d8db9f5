package dev.weir.it.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.AdapterContract;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What holds on every host whatever its store, and so is tested with the one in the process. */
abstract class HostContract extends StoreContract {
    abstract Launcher launcher();

    @Override
    Application start() {
        return Application.start(launcher(), Application.SETTINGS);
    }

    @Test
    void theLogListsThePathsThatAreLimited() {
        assertThat(application.child().log()).contains("/contract/count", "/f/{formId}");
    }

    @Test
    void aWrongAnnotationStopsTheStartAndIsNamed() {
        String settings = AdapterContract.SETTINGS.replace("contract-count", "contract-counts");

        try (Application wrong = Application.launch(launcher(), settings)) {
            assertThat(wrong.child().awaitExit()).isNotZero();
            assertThat(wrong.child().log()).contains("ByAnnotation.count() is wrong", "contract-counts");
        }
    }

    @Test
    void aRuleThatIsNeverExceededChangesNothingButOurFields() {
        try (Application unlimited = Application.start(launcher(), AdapterContract.SETTINGS)) {
            List<Answer> limited = variety(application.root());

            assertThat(limited.get(0).fields()).isNotEmpty();
            List<Answer> expected = variety(unlimited.root());
            for (int i = 0; i < limited.size(); i++) {
                assertThat(comparable(limited.get(i))).isEqualTo(comparable(expected.get(i)));
            }
        }
    }

    private static List<Answer> variety(Call root) {
        List<Call> calls = new ArrayList<>();
        Stream.of("text", "empty", "redirect", "error", "stream", "suspended", "stage", "events", "missing", "a.txt")
                .forEach(name -> calls.add(root.get("/variety/" + name)));
        calls.add(root.call("HEAD", "/variety/text"));
        calls.add(root.post("/variety/text"));
        calls.add(root.post("/variety/form").form("name=ada"));
        calls.add(chunked(root.post("/variety/echo"), 20_000));
        return calls.stream().map(Call::send).toList();
    }

    /** Without our fields, the dates, and the ids that a host gives to errors. */
    private static Answer comparable(Answer answer) {
        Map<String, List<String>> headers = new TreeMap<>(answer.headers());
        headers.keySet()
                .removeIf(name -> name.matches("(?i)RateLimit.*|Access-Control-Expose-Headers|Date|Last-Modified"));
        String body = answer.body();
        if (answer.status() == 500) {
            headers.keySet().removeIf("Content-Length"::equalsIgnoreCase);
            body = body.replaceAll("[0-9a-f-]{16,}", "ID");
        }
        return new Answer(answer.status(), headers, body, answer.trailers());
    }
}
