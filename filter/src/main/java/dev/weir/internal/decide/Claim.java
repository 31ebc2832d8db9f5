package dev.weir.internal.decide;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;

/** What a request owes under one allowance. */
public record Claim(Allowance allowance, Key who, Price price, Charge charge) {
    /** @param attempt whether it is to be held until the request has failed or succeeded */
    static Claim of(Allowance allowance, Meter meter, Key who, long key, long route, Price asked, boolean attempt) {
        Price price = allowance.isConcurrent() ? Price.ONE : asked;
        boolean unit = price.kind() == Price.Kind.UNIT;
        Charge.Kind kind = allowance.role == Allowance.Role.GATE
                ? Charge.Kind.GATE
                : attempt || allowance.isConcurrent() ? Charge.Kind.HELD : Charge.Kind.PLAIN;
        return new Claim(
                allowance,
                who,
                price,
                new Charge(
                        meter,
                        key ^ allowance.salt,
                        route,
                        kind,
                        unit ? meter.unit() : meter.debtOf(price.units()),
                        unit ? meter.unitCapacity() : meter.capacity()));
    }

    /** Takes nothing, and is refused while the bucket has any debt. */
    static Claim notBanned(Allowance ban, Meter meter, Key who, long key) {
        return new Claim(ban, who, Price.ONE, new Charge(meter, key, key, Charge.Kind.PLAIN, 0, 0));
    }

    /** Whether it only reserves for a body that is charged as it is read. */
    public boolean isMeasured() {
        return price.kind() == Price.Kind.MEASURED;
    }

    /** The whole units that fit beside that debt. */
    long unitsBeside(long debt) {
        long room = Math.max(charge.capacity() - debt, 0);
        return price.kind() == Price.Kind.UNIT
                ? room / charge.amount()
                : charge.meter().unitsIn(room);
    }
}
