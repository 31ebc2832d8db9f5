package dev.weir.it.cluster.harness;

import static java.util.stream.Collectors.joining;

import dev.weir.kit.Child;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a node runs, and from which jars.
 *
 * @param launcher goes in front of the node's command
 */
public record Host(List<String> launcher, String httpAddress, String memberAddress, int memberPort, String classPath) {
    Host(List<String> launcher, String httpAddress, String memberAddress, int memberPort) {
        this(launcher, httpAddress, memberAddress, memberPort, Child.CLASS_PATH);
    }

    public static Host loopback(String memberAddress, int memberPort) {
        return new Host(List.of(), "127.0.0.1", memberAddress, memberPort);
    }

    public String member() {
        return memberAddress + ":" + memberPort;
    }

    /** Has that jar in place of the one that holds this class. */
    public Host with(Path jar, Class<?> inPlaceOf) {
        Path replaced = Path.of(URI.create(
                inPlaceOf.getProtectionDomain().getCodeSource().getLocation().toString()));
        List<Path> entries =
                Stream.of(classPath.split(File.pathSeparator)).map(Path::of).toList();
        if (!Files.exists(jar) || !entries.contains(replaced)) {
            throw new IllegalStateException(jar + " cannot replace " + replaced + ". src/it/cluster/run provides it.");
        }
        String changed = entries.stream()
                .map(entry -> (entry.equals(replaced) ? jar : entry).toString())
                .collect(joining(File.pathSeparator));
        return new Host(launcher, httpAddress, memberAddress, memberPort, changed);
    }

    /** Looks for classes there first. */
    public Host withFirst(Path classes) {
        return new Host(launcher, httpAddress, memberAddress, memberPort, classes + File.pathSeparator + classPath);
    }

    /** Runs its node under that command, such as {@code env}. */
    public Host under(List<String> command) {
        List<String> both = Stream.concat(launcher.stream(), command.stream()).toList();
        return new Host(both, httpAddress, memberAddress, memberPort, classPath);
    }

    /** Runs one command on this host, and returns its output. */
    public String run(String command) {
        return Commands.run(String.join(" ", launcher) + " " + command);
    }
}
