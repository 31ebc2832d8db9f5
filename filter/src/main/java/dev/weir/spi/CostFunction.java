package dev.weir.spi;

/** Works out what a request costs, without its body. A request whose cost is not known does not run. */
public interface CostFunction {
    /** The {@code NAME} in {@code cost = function:NAME}. */
    String name();

    /**
     * Returns the units to charge. Less than zero, or an exception that wrong input causes, such as {@link
     * NumberFormatException}, gives 400. Any other exception gives 503.
     */
    long cost(ClientRequest request);
}
