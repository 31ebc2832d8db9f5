package dev.weir.bench.peer;

import dev.weir.bench.measure.Limits;
import io.github.bucket4j.Bucket;
import java.util.List;
import java.util.function.Function;

/** A form POST in Bucket4j: four buckets in turn, and what a refused request took is given back, as in Weir. */
public final class Bucket4jForms {
    private final Function<String, Bucket> floodGuards;
    private final Function<String, Bucket> acrossForms;
    private final Function<String, Bucket> visitors;
    private final Function<String, Bucket> wholeForms;

    public Bucket4jForms(Bucket4jStore store, Limits limits) {
        floodGuards = store.buckets("g", List.of(limits.perClient()));
        acrossForms = store.buckets("a", List.of(limits.perClient()));
        visitors = store.buckets("v", limits.perVisitor());
        wholeForms = store.hotBuckets("w", List.of(Limits.ROOMY));
    }

    public boolean admits(String formId, String address) {
        if (!floodGuards.apply(address).tryConsume(1)) {
            return false;
        }
        Bucket across = acrossForms.apply(address);
        if (!across.tryConsume(1)) {
            return false;
        }
        Bucket visitor = visitors.apply(formId + ":" + address);
        if (visitor.tryConsume(1)) {
            if (wholeForms.apply(formId).tryConsume(1)) {
                return true;
            }
            visitor.addTokens(1);
        }
        across.addTokens(1);
        return false;
    }
}
