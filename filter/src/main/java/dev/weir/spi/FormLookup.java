package dev.weir.spi;

import java.util.Map;

/**
 * The form that a request names. All of it is the client's input.
 *
 * @param formId as it stands in the path, decoded
 * @param host in lower case and without the port; empty in a call from code
 * @param pathParameters the other parameters of the forms path, such as a tenant
 */
public record FormLookup(String formId, String host, Map<String, String> pathParameters) {
    /** Copies the parameters. */
    public FormLookup {
        pathParameters = Map.copyOf(pathParameters);
    }
}
