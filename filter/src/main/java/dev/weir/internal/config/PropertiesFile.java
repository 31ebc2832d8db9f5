package dev.weir.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.internal.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a properties file in UTF-8. Its comments may be in any encoding. */
final class PropertiesFile {
    private static final int MAX_BYTES = 16 << 20;

    private PropertiesFile() {}

    static Map<String, String> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "ratelimit.config = " + Text.quote(file.toString()) + ": the file cannot be read: " + e, e);
        }
    }

    static Map<String, String> read(URL resource) {
        try {
            URLConnection connection = resource.openConnection();
            // A cached connection would keep the jar open, and hide an edit from a reload.
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                return read(in, resource.toString());
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(resource + " cannot be read: " + e, e);
        }
    }

    private static Map<String, String> read(InputStream in, String name) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new IllegalArgumentException(name + " is larger than 16 MB.");
        }
        Map<String, String> values = new HashMap<>();
        @SuppressWarnings("serial") // It only passes the entries on, so that one set twice is noticed.
        Properties entries = new Properties() {
            @Override
            public synchronized @Nullable Object put(Object key, Object value) {
                check((String) key, (String) value);
                Sources.putOnce(values, (String) key, (String) value);
                return null;
            }
        };
        try {
            String text = new String(bytes, UTF_8);
            entries.load(new StringReader(text.replace("\uFEFF", "").replace('\u00A0', ' ')));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
        return values;
    }

    /** Names the cause where a line was written for another format, or has lost letters to another encoding. */
    private static void check(String key, String value) {
        if ((key + value).chars().anyMatch(c -> c == '\uFFFD' || c == 0)) {
            throw new IllegalArgumentException("the line of " + Text.quote(key) + " is not UTF-8 text, but perhaps"
                    + " ISO-8859-1 or UTF-16. Save the file as UTF-8.");
        } else if (key.startsWith(";") || key.startsWith("//")) {
            throw new IllegalArgumentException("a line starts with " + Text.quote(key) + ". A comment starts with #.");
        } else if (key.equalsIgnoreCase("export") || key.equalsIgnoreCase("set") || Variables.isOurs(key)) {
            String variable = Variables.isOurs(key) ? key : value.split("[= ]", 2)[0];
            throw new IllegalArgumentException("a line that starts with " + Text.quote(key) + " is written for a shell."
                    + " In this file, write key = value"
                    + Variables.keyOf(variable, Set.of())
                            .map(meant -> ", with the key " + Text.quote(meant))
                            .orElse("")
                    + ".");
        } else if (key.startsWith("[") || key.equalsIgnoreCase("ratelimit")) {
            throw new IllegalArgumentException(Text.quote(key) + " starts a section, but a properties file has none."
                    + " Write each key in full, such as ratelimit.rule.login.limit = 5/1m.");
        }
    }
}
