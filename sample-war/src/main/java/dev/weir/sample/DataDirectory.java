package dev.weir.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Texts by name, in a directory that all nodes share. It stands where a real application has its database. */
public final class DataDirectory {
    private final Path directory;

    /** One table below the directory in the system property {@code sample.data}. */
    public DataDirectory(String table) {
        directory = Path.of(System.getProperty("sample.data", "weir-sample-data"), table);
        try {
            Files.createDirectories(directory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<String> read(String name) {
        try {
            return Optional.of(Files.readString(directory.resolve(name)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Another node sees the old text or the new, never a part. Other users see neither. */
    void write(String name, String text) {
        try {
            Path draft = Files.writeString(Files.createTempFile(directory.getParent(), name, ".draft"), text);
            Files.move(draft, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> names() {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empties the table. */
    public void clear() throws IOException {
        for (String name : names()) {
            Files.deleteIfExists(directory.resolve(name));
        }
    }
}
