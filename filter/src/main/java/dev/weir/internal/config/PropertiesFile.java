package dev.weir.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.internal.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads a properties file in UTF-8. */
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
                Sources.putOnce(values, (String) key, (String) value);
                return null;
            }
        };
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            entries.load(new StringReader(text.replace("\uFEFF", "").replace('\u00A0', ' ')));
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(name + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
        return values;
    }
}
