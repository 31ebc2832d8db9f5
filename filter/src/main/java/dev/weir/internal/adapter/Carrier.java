package dev.weir.internal.adapter;

/** The outermost adapter of a request, as one further in sees it. */
public interface Carrier extends ResponseHeaders {
    /** The request as it arrived. Jakarta REST can tell the same only through proxies that cost microseconds. */
    Request request();

    /** Whether it writes the quota fields and ends the visit, so that no other adapter should. */
    boolean followsResponse();

    /** Called by the visit when its quota fields have changed. */
    void fieldsChanged();
}
