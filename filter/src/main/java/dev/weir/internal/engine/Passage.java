package dev.weir.internal.engine;

import dev.weir.Decision;
import dev.weir.internal.adapter.Carrier;
import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.adapter.Visit;
import dev.weir.internal.decide.Bill;
import dev.weir.internal.decide.Caller;
import dev.weir.internal.decide.Claim;
import dev.weir.internal.decide.Limiting;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.request.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request's way through the limiter. */
final class Passage implements Visit {
    private final Gateway gateway;

    /** Replaced and never changed, since an asynchronous request moves between threads. */
    private volatile List<Verdict> passes = List.of();

    private volatile Evidence.Mark mark = Evidence.Mark.NONE;
    private @Nullable Address client;
    private Evidence.@Nullable Attempt attempt;
    private @Nullable MeasuredBody body;
    private @Nullable Carrier carrier;
    private List<Verdict> undone = List.of();

    /** The dry runs that charged nothing, and must not be reported again at a later stage. */
    private List<RuleBook.Match> overruled = List.of();

    private boolean holds;
    private boolean refused;
    private volatile boolean closed;
    private volatile OptionalLong realCost = OptionalLong.empty();

    Passage(Gateway gateway) {
        this.gateway = gateway;
    }

    @Override
    public @Nullable Decision decide(Request request, List<List<String>> pathReadings, Stage stage) {
        RuleBook book = gateway.rules.book();
        List<RuleBook.Match> matches = book.match(request.method(), pathReadings, stage);
        return matches.isEmpty() ? null : decide(book, request, matches);
    }

    @Override
    public @Nullable Decision decide(Request request, List<Target> targets, Map<String, String> pathParameters) {
        RuleBook book = gateway.rules.book();
        List<RuleBook.Match> matches = new ArrayList<>(targets.size());
        for (Target target : targets) {
            matches.add(new RuleBook.Match(((Gateway.Aim) target).in().apply(book), pathParameters));
        }
        return book.settings.enabled() ? decide(book, request, matches) : null;
    }

    @Override
    public Reply refuse(Decision refusal, Request request, ResponseHeaders existing) {
        if (!(refusal instanceof Verdict verdict) || verdict.allowed()) {
            throw new IllegalArgumentException("Expected a refusal from the limiter, not " + refusal + ".");
        }
        refused = true;
        if (!passes.isEmpty()) {
            undone = passes;
            passes = List.of();
            if (body != null) {
                body.settle();
            }
            // What has been read of a body stays charged, and so does a guess that was known to be wrong.
            if (mark == Evidence.Mark.FAILED) {
                undone.forEach(pass -> pass.standing().endAttempts(rule -> true));
            }
            undone.forEach(pass -> pass.standing().giveBack(claim -> !claim.isMeasured()));
            undone.forEach(Verdict::close);
        }
        if (carrier != null) {
            carrier.fieldsChanged();
        }
        RuleBook book = gateway.rules.book();
        String rule = verdict.denial().policy().name();
        return book.replies.refusal(
                verdict, undone, new Caller(request, client(book, request), rule, Map.of(), null), existing);
    }

    @Override
    public boolean isCounted() {
        return !passes.isEmpty();
    }

    @Override
    public boolean isRefused() {
        return refused;
    }

    @Override
    public List<Header> fields(int status, ResponseHeaders existing) {
        return gateway.rules.book().replies.fields(status / 100 == 3 ? List.of() : passes, existing);
    }

    @Override
    public void markFailed() {
        mark = Evidence.Mark.FAILED;
    }

    @Override
    public void markSucceeded() {
        if (mark == Evidence.Mark.NONE) {
            mark = Evidence.Mark.SUCCEEDED;
        }
    }

    @Override
    public void settle(long units) {
        if (units < 0) {
            throw new IllegalArgumentException("The cost must be zero or more, not " + units + ".");
        }
        realCost = OptionalLong.of(units);
        if (closed) {
            chargeRealCost();
        }
    }

    @Override
    public boolean measuresBody() {
        return body != null && !refused;
    }

    @Override
    public void bodyRead(long bytes) {
        Verdict cutOff = body == null ? null : body.read(bytes);
        if (cutOff != null) {
            cutOff.orThrow();
        }
    }

    @Override
    public boolean countsFailures() {
        return attempt != null && !refused;
    }

    @Override
    public boolean awaitsEnd() {
        return holds || body != null || realCost.isPresent();
    }

    @Override
    public void ended(Ending ending) {
        Evidence.Attempt made = attempt;
        chargeRealCost();
        if (made != null) {
            passes.forEach(
                    pass -> pass.standing().endAttempts(rule -> gateway.evidence.hasFailed(rule, made, mark, ending)));
        }
    }

    @Override
    public void close() {
        closed = true;
        chargeRealCost();
        if (body != null) {
            body.settle();
        }
        if (holds) {
            passes.forEach(Verdict::close);
        }
    }

    @Override
    public void carriedBy(Carrier outer) {
        carrier = outer;
    }

    @Override
    public @Nullable Carrier carrier() {
        return carrier;
    }

    private @Nullable Decision decide(RuleBook book, Request request, List<RuleBook.Match> matches) {
        if (Caller.isPreflight(request) || book.settings.addresses().isExempt(request, book.settings.allow())) {
            return null;
        }
        Address address = client(book, request);
        Bill live = newBill(book, request);
        boolean dryRuns = false;
        for (int i = 0; i < matches.size() && !live.isRefused(); i++) {
            if (matches.get(i).limiting().policy().dryRun()) {
                dryRuns = true;
            } else {
                claim(matches.get(i), request, address, live);
            }
        }
        Verdict verdict = gateway.decider.decide(live);
        if (!verdict.allowed()) {
            return verdict;
        }
        passed(verdict, request);
        // Each dry run is decided by itself, and only for requests that it would have got to see.
        for (int i = 0; dryRuns && i < matches.size(); i++) {
            if (matches.get(i).limiting().policy().dryRun() && !overruled.contains(matches.get(i))) {
                Bill trial = newBill(book, request);
                claim(matches.get(i), request, address, trial);
                Verdict tried = gateway.decider.decide(trial);
                passed(tried, request);
                if (tried.claims().isEmpty()) {
                    overruled = Stream.concat(overruled.stream(), Stream.of(matches.get(i)))
                            .toList();
                }
            }
        }
        return null;
    }

    private Bill newBill(RuleBook book, Request request) {
        Bill bill = gateway.decider.open(passes);
        String idHeader = book.settings.responses().requestIdHeader();
        bill.cameWithId(idHeader == null ? null : request.header(idHeader));
        return bill;
    }

    private static void claim(RuleBook.Match match, Request request, @Nullable Address address, Bill bill) {
        Limiting limiting = match.limiting();
        limiting.claim(new Caller(request, address, limiting.policy().name(), match.parameters(), null), bill);
    }

    private @Nullable Address client(RuleBook book, Request request) {
        if (client == null) {
            Address whole = book.settings.addresses().find(request);
            client = whole == null ? null : book.settings.addresses().counted(whole);
        }
        return client;
    }

    private void passed(Verdict verdict, Request request) {
        List<Claim> claims = verdict.claims();
        if (claims.isEmpty()) {
            return;
        }
        holds |= verdict.holds();
        if (verdict.countsFailures()) {
            attempt = Evidence.Attempt.of(request);
        }
        for (int i = 0; i < claims.size(); i++) {
            if (claims.get(i).isMeasured()) {
                body = body == null ? new MeasuredBody() : body;
                body.add(verdict);
                break;
            }
        }
        passes = passes.isEmpty()
                ? List.of(verdict)
                : Stream.concat(passes.stream(), Stream.of(verdict)).toList();
        if (carrier != null) {
            carrier.fieldsChanged();
        }
    }

    /** The real cost replaces the estimate of the rules that make one. If none does, it is the cost under all. */
    private void chargeRealCost() {
        if (realCost.isPresent()) {
            Predicate<Claim> estimated = claim -> claim.allowance().policy.estimatesCost();
            boolean some =
                    passes.stream().flatMap(pass -> pass.claims().stream()).anyMatch(estimated);
            for (Verdict pass : passes) {
                pass.standing()
                        .settle(
                                realCost.getAsLong(),
                                some
                                        ? estimated
                                        : claim -> !claim.allowance().policy.countsBytes());
            }
        }
    }
}
