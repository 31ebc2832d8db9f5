package dev.weir.bench;

import dev.weir.bench.cluster.CapacitySuite;
import dev.weir.bench.cluster.ClusterSuite;
import dev.weir.bench.cluster.LinkSuite;
import dev.weir.bench.footprint.MemorySuite;
import dev.weir.bench.footprint.StartSuite;
import dev.weir.bench.http.HttpSuite;
import dev.weir.bench.http.NodesSuite;
import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Result;
import dev.weir.bench.measure.Suite;
import dev.weir.bench.process.ApiSuite;
import dev.weir.bench.process.DatabaseSuite;
import dev.weir.bench.process.FilterSuite;
import dev.weir.kit.Child;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Runs one suite in a JVM of its own, so that no suite inherits the heap, threads or compiled code of another. */
public final class SuiteProcess {
    private SuiteProcess() {}

    static List<Suite<?>> suites(Options options) {
        return List.of(
                new ClusterSuite(options),
                new LinkSuite(options),
                new CapacitySuite(options),
                new ApiSuite(options),
                new DatabaseSuite(options),
                new FilterSuite(options),
                new HttpSuite(options),
                new NodesSuite(options),
                new MemorySuite(options),
                new StartSuite(options));
    }

    /** Passes on what the suite's JVM printed. If it failed, this returns nothing and leaves that to the caller. */
    static Optional<List<Result>> run(Suite<?> suite, Options options) throws Exception {
        Path file = Files.createTempFile(options.out(), suite.name(), ".results");
        List<String> arguments = Jvm.concat(List.of(suite.name(), file.toString()), options.arguments());
        try (Child jvm = Jvm.start(suite.name(), options, suite.jvmOptions(), SuiteProcess.class, arguments)) {
            int status = jvm.process().waitFor();
            if (status != 0) {
                return Optional.empty();
            }
            System.err.print(jvm.log());
            try (var in = new ObjectInputStream(Files.newInputStream(file))) {
                return Optional.of(List.of((Result[]) in.readObject()));
            }
        } finally {
            Files.delete(file);
        }
    }

    /** Takes the suite's name, the file for its results, and the user's arguments. */
    public static void main(String[] arguments) throws IOException {
        Jvm.prepareChild();
        Options options = Options.parse(List.of(arguments).subList(2, arguments.length));
        Suite<?> suite = suites(options).stream()
                .filter(candidate -> candidate.name().equals(arguments[0]))
                .findFirst()
                .orElseThrow();
        try (var out = new ObjectOutputStream(Files.newOutputStream(Path.of(arguments[1])))) {
            out.writeObject(suite.run().toArray(Result[]::new));
        }
        System.exit(0);
    }
}
