package dev.weir.spi;

/** Hears of each refusal before the response is sent, so it should be quick. What it throws is logged. */
@FunctionalInterface
public interface RefusalListener {
    /** Called once for each refused request, and once for each dry run that would have refused it. */
    void refused(Refusal refusal);
}
