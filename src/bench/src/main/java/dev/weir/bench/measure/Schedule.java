package dev.weir.bench.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The order of turns. In a round every side has one turn, and every other round runs backwards, so that neither a
 * drift in the machine's speed nor garbage left by a neighbour favours one side. Warm-up is whole rounds too.
 */
public record Schedule(int warmUpMillis, int rounds, int turnMillis) {

    /** For work that is not timed by the clock and needs no warm-up. */
    public static Schedule ofRounds(int rounds) {
        return new Schedule(0, rounds, 1);
    }

    public int warmUpTurns(int sides) {
        return (int) Math.ceil((double) warmUpMillis / (sides * turnMillis)) * sides;
    }

    /** The index of the side whose turn it is. Turns count from 0, and include the warm-up. */
    public static int sideAt(int turn, int sides) {
        return turn / sides % 2 == 0 ? turn % sides : sides - 1 - turn % sides;
    }

    /** Gives every side its turns, and returns the samples after the warm-up, in order. */
    public <W> List<Sample> play(List<W> sides, Function<W, Sample> takeTurn) {
        List<Sample> samples = new ArrayList<>();
        for (int turn = 0; turn < warmUpTurns(sides.size()) + rounds * sides.size(); turn++) {
            samples.add(takeTurn.apply(sides.get(sideAt(turn, sides.size()))));
        }
        return samples.subList(warmUpTurns(sides.size()), samples.size());
    }
}
