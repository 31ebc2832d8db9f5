package dev.weir.internal.microprofile;

import dev.weir.internal.adapter.Gate;
import java.util.Arrays;
import java.util.Set;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.headers.Header;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;

/** Adds the 429 to each limited operation that has none. Its body is left open, since a renderer may write it. */
record RefusalResponses(Gate gate, OpenApi.Annotated annotated) {
    private static final String STATUS = "429";

    void addTo(OpenAPI document) {
        if (document.getPaths() == null || document.getPaths().getPathItems() == null) {
            return;
        }
        Set<Endpoint> byAnnotation = annotated.apply(gate);
        document.getPaths()
                .getPathItems()
                .forEach((path, item) -> item.getOperations().forEach((method, operation) -> {
                    Endpoint endpoint = new Endpoint(method.name(), path);
                    if (byAnnotation.contains(endpoint) || gate.mayRefuse(endpoint.method(), endpoint.path())) {
                        addTo(operation);
                    }
                }));
    }

    private void addTo(Operation operation) {
        if (operation.getResponses() == null) {
            operation.setResponses(OASFactory.createAPIResponses());
        }
        if (!operation.getResponses().hasAPIResponse(STATUS)) {
            operation.getResponses().addAPIResponse(STATUS, refusal());
        }
    }

    private APIResponse refusal() {
        APIResponse response = OASFactory.createAPIResponse()
                .description("Too many requests")
                .addHeader("Retry-After", header("Seconds to wait before trying again", SchemaType.INTEGER))
                .addHeader("X-Request-Id", header("Identifies this refusal", SchemaType.STRING));
        for (String name : gate.quotaFields()) {
            response.addHeader(
                    name,
                    switch (name.substring(name.lastIndexOf('-') + 1)) {
                        case "Policy" -> header("The limits that apply", SchemaType.STRING);
                        case "Limit" -> header("The allowance", SchemaType.INTEGER);
                        case "Remaining" -> header("What is left of the allowance", SchemaType.INTEGER);
                        case "Reset" -> header("When the allowance comes back", SchemaType.INTEGER);
                        default -> header("What is left of each limit, and when more comes", SchemaType.STRING);
                    });
        }
        return response;
    }

    /** MicroProfile OpenAPI 3 sets a schema's one type, and 4 adds to its list. */
    private static Header header(String description, SchemaType type) {
        Schema schema = OASFactory.createSchema();
        boolean hasList = Arrays.stream(Schema.class.getMethods())
                .anyMatch(method -> method.getName().equals("addType"));
        try {
            Schema.class
                    .getMethod(hasList ? "addType" : "setType", SchemaType.class)
                    .invoke(schema, type);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return OASFactory.createHeader().description(description).schema(schema);
    }
}
