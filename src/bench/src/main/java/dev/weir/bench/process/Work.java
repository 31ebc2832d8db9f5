package dev.weir.bench.process;

import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import java.util.function.Supplier;

/** One side's work under JMH. The gate is made in the forked JVM. All sides of a heat have the same threads. */
record Work(int threads, Crowd crowd, Supplier<Gate> gate) {}
