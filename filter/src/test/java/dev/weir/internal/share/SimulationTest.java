package dev.weir.internal.share;

import static dev.weir.internal.share.Replicas.unit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.http.Log;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/**
 * Checks the documented bounds against an exact count, through calm and faulty spells. {@code -Dseeds=FROM-TO} runs
 * other seeds.
 */
class SimulationTest {
    private static final int QUOTA = 20;
    private static final int PLACES = 3;

    /** Far less than a unit refills while a run lasts, so that a debt can be compared with a plain count. */
    private static final Meter SMOOTH = Meter.named("smooth", QUOTA, Duration.ofDays(366));

    private static final Meter MONTHLY = Meter.counting("monthly", QUOTA, Meter.FOREVER - 1);
    private static final Charge PLACE = unit(Meter.counting("places", PLACES, Meter.FOREVER), 0, Charge.Kind.HELD);

    /** One client under one limit, with what it has really been let spend. */
    private static final class Client {
        final Charge charge;
        final Step.Hint hint;
        long spent;
        long spentWhenCalm;
        int resets;

        Client(Charge charge, Step.Hint hint) {
            // After a failover, a give-back may err against the client by the time that its charge was out.
            this.charge = new Charge(
                    charge.meter(),
                    charge.key(),
                    charge.route(),
                    charge.kind(),
                    charge.amount(),
                    charge.capacity() + charge.amount() / 4);
            this.hint = hint;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Open(SharedStore node, Client client, Step step, Balance[] answer, int resets, int failovers) {}

    private final List<Open> open = new ArrayList<>();
    private SplittableRandom random;
    private Simulation simulation;
    private List<Client> clients;
    private long places;
    private long countedAlone;
    private long overAdmitted;

    @Test
    void everyChargeIsCountedOnceAndNoFaultAdmitsMoreThanItsBound() {
        long[] range = Arrays.stream(System.getProperty("seeds", "1-150").split("-", 2))
                .mapToLong(Long::parseLong)
                .toArray();
        try (Log outages = new Log()) {
            for (long seed = range[0]; seed <= range[1]; seed++) {
                try {
                    run(seed);
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError("Seed " + seed, e);
                }
                assertThat(outages.containing("task of Weir's failed")).isEmpty();
                outages.clear();
            }
        }
        assertThat(countedAlone).as("answers given alone").isPositive();
        assertThat(overAdmitted).as("requests past their limit").isPositive();
    }

    private void run(long seed) {
        random = new SplittableRandom(seed);
        simulation = new Simulation(random);
        open.clear();
        clients = List.of(
                new Client(unit(SMOOTH, 1, Charge.Kind.PLAIN), Step.Hint.NONE),
                new Client(unit(MONTHLY, 2, Charge.Kind.PLAIN), Step.Hint.NONE),
                new Client(unit(SMOOTH, 3, Charge.Kind.HELD), Step.Hint.NONE),
                new Client(unit(MONTHLY, 4, Charge.Kind.PLAIN), Step.Hint.CONFIRM_AFTER),
                new Client(PLACE, Step.Hint.NONE));
        // The very first give-back under a limit may leave a repeated refusal standing for up to a second.
        for (Meter meter : List.of(SMOOTH, MONTHLY)) {
            Step first = Step.of(Operation.TAKE, unit(meter, 99, Charge.Kind.PLAIN));
            simulation.nodes.get(0).apply(first.undo(simulation.nodes.get(0).apply(first), charge -> false));
        }
        for (int spell = 0; spell < 8; spell++) {
            simulation.faultsInHundred = spell % 2 == 0 ? 0 : 5 + random.nextInt(40);
            for (int i = 0; i < 120; i++) {
                act(simulation.faultsInHundred == 0);
                simulation.pass(random.nextInt(4) == 0 ? random.nextInt(400) : 0);
            }
            simulation.faultsInHundred = 0;
            simulation.pass(30_000);
            checkCountsAndReset();
        }
    }

    private void act(boolean calm) {
        if (!open.isEmpty() && random.nextInt(5) < 2) {
            end(open.remove(random.nextInt(open.size())));
            return;
        }
        SharedStore node = simulation.nodes.get(random.nextInt(Simulation.NODES));
        Client client = clients.get(random.nextInt(clients.size()));
        boolean held = client.charge.kind() == Charge.Kind.HELD;
        Step take = new Step(
                Operation.TAKE, new Charge[] {client.charge}, held ? ++places : Step.NO_PLACE, 0, null, client.hint);
        long quota = client.charge.meter().quota();
        long before = client.spent + running(client);
        Balance[] answer = node.apply(take);
        boolean taken = answer[0].taken();
        countedAlone += answer[0].source() == Balance.Source.ALONE ? 1 : 0;
        overAdmitted += taken && before >= quota ? 1 : 0;

        if (calm && client.hint == Step.Hint.NONE) {
            assertThat(taken)
                    .as("%s for client %d with %d of %d spent", answer[0], client.charge.key(), before, quota)
                    .isEqualTo(before < quota);
        } else if (taken) {
            long excess = Simulation.NODES * (calm ? quota / 10 : quota);
            assertThat(before).isLessThan(Math.max(quota, client.spentWhenCalm) + excess);
        }
        if (taken) {
            client.spent += held ? 0 : 1;
            open.add(new Open(node, client, take, answer, client.resets, simulation.failovers));
        }
    }

    /** Gives a request back, fails it, charges it more, or just ends it. */
    private void end(Open request) {
        Client client = request.client;
        boolean held = client.charge.kind() == Charge.Kind.HELD;
        boolean reset = request.resets != client.resets;
        int how = random.nextInt(3);
        // Only the owner knows of a reset, and its successor may give back a charge from before it.
        if (how == 0
                && !(reset && request.failovers != simulation.failovers)
                && !(reset && simulation.faultsInHundred > 0)) {
            request.node.apply(request.step.undo(request.answer, charge -> false));
            client.spent -= held || reset ? 0 : 1;
        } else if (held || (how == 1 && client.hint == Step.Hint.NONE)) {
            boolean charged = how == 1 && client.charge.key() != PLACE.key();
            Charge[] charge = {client.charge.of(charged ? client.charge.amount() : 0)};
            request.node.apply(
                    new Step(Operation.FORCE, charge, request.step.place(), 0, request.answer, Step.Hint.NONE));
            client.spent += charged ? 1 : 0;
        }
    }

    private void checkCountsAndReset() {
        assertThat(simulation.nodes).noneMatch(node -> node.health().degraded());
        for (Client client : clients) {
            assertThat(simulation.replicas.spent(client.charge))
                    .as("spent by %d", client.charge.key())
                    .isEqualTo(client.spent);
            assertThat(simulation.replicas.peek(client.charge).held())
                    .isEqualTo(running(client) * client.charge.amount());
        }
        boolean all = random.nextInt(5) == 0;
        if (all) {
            assertThat(simulation.nodes.get(0).apply(Step.of(Operation.CLEAR))).isNotNull();
        }
        for (Client client : clients) {
            boolean one = !all && random.nextBoolean();
            if (one) {
                assertThat(simulation.nodes.get(1).apply(Step.of(Operation.RESET, client.charge)))
                        .isNotNull();
            }
            client.resets += all || one ? 1 : 0;
            client.spent = all || one ? 0 : client.spent;
            client.spentWhenCalm = client.spent + running(client);
        }
    }

    private long running(Client client) {
        return client.charge.kind() == Charge.Kind.HELD
                ? open.stream().filter(request -> request.client == client).count()
                : 0;
    }
}
