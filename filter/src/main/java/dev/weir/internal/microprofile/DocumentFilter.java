package dev.weir.internal.microprofile;

import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.callbacks.Callback;
import org.eclipse.microprofile.openapi.models.headers.Header;
import org.eclipse.microprofile.openapi.models.links.Link;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.eclipse.microprofile.openapi.models.parameters.RequestBody;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;
import org.eclipse.microprofile.openapi.models.servers.Server;
import org.eclipse.microprofile.openapi.models.tags.Tag;

/** Adds the 429s, and passes every call on to the application's own filter, which so has the last word. */
public final class DocumentFilter implements OASFilter {
    private final OASFilter own =
            FilterSource.displacedFilter().map(DocumentFilter::create).orElseGet(() -> new OASFilter() {});

    /** For the host. */
    public DocumentFilter() {}

    @Override
    public void filterOpenAPI(OpenAPI document) {
        FilterSource.ofTheApplication()
                .flatMap(FilterSource::responses)
                .ifPresent(responses -> responses.addTo(document));
        own.filterOpenAPI(document);
    }

    @Override
    public PathItem filterPathItem(PathItem item) {
        return own.filterPathItem(item);
    }

    @Override
    public Operation filterOperation(Operation operation) {
        return own.filterOperation(operation);
    }

    @Override
    public Parameter filterParameter(Parameter parameter) {
        return own.filterParameter(parameter);
    }

    @Override
    public Header filterHeader(Header header) {
        return own.filterHeader(header);
    }

    @Override
    public RequestBody filterRequestBody(RequestBody body) {
        return own.filterRequestBody(body);
    }

    @Override
    public APIResponse filterAPIResponse(APIResponse response) {
        return own.filterAPIResponse(response);
    }

    @Override
    public Schema filterSchema(Schema schema) {
        return own.filterSchema(schema);
    }

    @Override
    public SecurityScheme filterSecurityScheme(SecurityScheme scheme) {
        return own.filterSecurityScheme(scheme);
    }

    @Override
    public Server filterServer(Server server) {
        return own.filterServer(server);
    }

    @Override
    public Tag filterTag(Tag tag) {
        return own.filterTag(tag);
    }

    @Override
    public Link filterLink(Link link) {
        return own.filterLink(link);
    }

    @Override
    public Callback filterCallback(Callback callback) {
        return own.filterCallback(callback);
    }

    /** As on Payara without Weir, a filter that cannot be made is reported and the document is served without it. */
    private static OASFilter create(String name) {
        try {
            return Class.forName(name.strip())
                    .asSubclass(OASFilter.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | ClassCastException e) {
            System.getLogger("dev.weir")
                    .log(System.Logger.Level.WARNING, "mp.openapi.filter names " + name + ", which cannot be made.", e);
            return new OASFilter() {};
        }
    }
}
