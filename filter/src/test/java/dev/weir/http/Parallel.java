package dev.weir.http;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Calls that are all under way at once. */
final class Parallel {
    private Parallel() {}

    static List<CompletableFuture<Integer>> start(int count, IntFunction<Call> call) {
        return IntStream.range(0, count)
                .mapToObj(call)
                .map(one -> CompletableFuture.supplyAsync(one::status, task -> new Thread(task).start()))
                .toList();
    }

    static List<Integer> statuses(List<CompletableFuture<Integer>> calls) {
        return calls.stream().map(CompletableFuture::join).toList();
    }
}
