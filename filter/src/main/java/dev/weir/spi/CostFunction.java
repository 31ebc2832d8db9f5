package dev.weir.spi;

/** Works out what a request costs, without its body. If it throws, the request costs 1. */
public interface CostFunction {
    /** The {@code NAME} in {@code cost = function:NAME}. */
    String name();

    /** Returns the units to charge. Anything below zero counts as 1. */
    long cost(ClientRequest request);
}
