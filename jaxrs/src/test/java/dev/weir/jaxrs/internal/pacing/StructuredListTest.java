package dev.weir.jaxrs.internal.pacing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.jaxrs.internal.pacing.StructuredList.Item;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.greenbytes.http.sfv.InnerList;
import org.greenbytes.http.sfv.IntegerItem;
import org.greenbytes.http.sfv.ListElement;
import org.greenbytes.http.sfv.Parser;
import org.junit.jupiter.api.Test;

class StructuredListTest {
    private static final List<String> FIELDS = List.of(
            "\"api\";r=50;t=30",
            "\"burst\";a=0;w=1;c=2, \"day\";a=999999999999999;w=86400",
            "\"a,b;\\\"c\\\\\";r=1;t=2;x;y=?0;z=-1.5,\tto/ken:1; r=3;r=4",
            "100;w=60");
    private static final String ALPHABET = "\";=,\\ \t()-.?*019artwcqAZ_é\u007f";

    @Test
    void readsEveryKindOfParameter() {
        assertThat(StructuredList.parse("\"a\";pk=:AQ==:;d=@12;s=%\"f%c3%bc\";f, b"))
                .containsExactly(
                        new Item("\"a\"", Map.of("pk", ":AQ==:", "d", "@12", "s", "%\"f%c3%bc\"", "f", "?1")),
                        new Item("b", Map.of()));
    }

    @Test
    void readsHugeFields() {
        assertThat(StructuredList.parse('"' + "x\\\\".repeat(200_000) + '"')).hasSize(1);
        assertThat(StructuredList.parse("a;r=1,".repeat(50_000) + "a")).hasSize(50_001);
        assertThat(StructuredList.parse('"' + "x".repeat(500_000))).isEmpty();
    }

    @Test
    void agreesWithAnIndependentParserOnMutatedFields() {
        Random random = new Random(9651);
        int wellFormed = 0;
        for (int round = 0; round < 20_000; round++) {
            String field = mutate(random);
            List<ListElement<?>> expected = parseIndependently(field);
            List<Item> actual = StructuredList.parse(field);
            assertThat(actual).as(field).hasSameSizeAs(expected);
            for (int i = 0; i < expected.size(); i++) {
                Item item = actual.get(i);
                assertThat(item.parameters().keySet())
                        .as(field)
                        .isEqualTo(expected.get(i).getParams().keySet());
                expected.get(i)
                        .getParams()
                        .forEach((name, value) -> item.count(name)
                                .ifPresent(count -> assertThat(((IntegerItem) value).getAsLong())
                                        .as(field)
                                        .isEqualTo(count)));
            }
            wellFormed += expected.isEmpty() ? 0 : 1;
        }
        assertThat(wellFormed).isBetween(2_000, 18_000);
    }

    @Test
    void mutatedFieldsNeverGiveAWaitThatOverflows() {
        Random random = new Random(429);
        for (int round = 0; round < 5_000; round++) {
            Pace pace = new Pace(0, random::nextDouble);
            List<Quota> quotas = new QuotaFields(name -> mutate(random), Instant.EPOCH).quotas();
            pace.answered(pace.depart(0, 0), quotas, 0);
            Duration pause = quotas.stream()
                    .map(quota -> quota.pause(0))
                    .max(Duration::compareTo)
                    .orElse(Duration.ZERO);
            assertThat(pace.waitNanos(0, 0)).isGreaterThanOrEqualTo(pause.toNanos());
        }
    }

    private static String mutate(Random random) {
        StringBuilder field = new StringBuilder(FIELDS.get(random.nextInt(FIELDS.size())));
        for (int edits = random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(field.length());
            String inserted = random.nextBoolean() ? "" : "" + ALPHABET.charAt(random.nextInt(ALPHABET.length()));
            field.replace(at, at + random.nextInt(2), inserted);
        }
        return field.toString().strip();
    }

    private static List<ListElement<?>> parseIndependently(String field) {
        try {
            List<ListElement<?>> members = Parser.parseList(field).get();
            return members.stream().anyMatch(InnerList.class::isInstance) ? List.of() : members;
        } catch (IllegalArgumentException malformed) {
            return List.of();
        }
    }
}
