package dev.weir.internal.share;

import dev.weir.internal.work.Chores;
import dev.weir.internal.work.Waits;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The other limiters of this namespace, and a way to ask them all. Each tells its status now and then, since a member
 * of the cluster need not run this application, and any letter may be lost. Without a cluster there are none.
 * Thread-safe.
 */
public final class Peers implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final long STATUS_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long GONE_NANOS = 4 * STATUS_NANOS;

    /** How long members that have told no status get to answer, in case they have only just started. */
    private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final String STATUS = "status";
    private static final String LEAVING = "leaving";
    private static final String ANSWER = "answer";
    private static final String FAILURE = "failure";

    /** Another node, with the status that it told last. */
    public record Peer(long id, String name, List<String> status, long heardNanos) {}

    /** What a node said; or, if there is a failure, why it did not. */
    public record Answer(
            String node, List<String> lines, @Nullable String failure) {}

    private record Question(Map<Long, Answer> answers, CompletableFuture<Void> known, CompletableFuture<Void> all) {}

    /** Finding it may ask DNS, so that happens once, and only if it is needed. */
    private static final class Name {
        static final String OWN = ManagementFactory.getRuntimeMXBean().getName();
    }

    private final long id = new SecureRandom().nextLong();
    private final AtomicLong lastQuestion = new AtomicLong(id);
    private final Map<Long, Peer> roster = new ConcurrentHashMap<>();
    private final Map<Long, Question> questions = new ConcurrentHashMap<>();
    private final Map<String, UnaryOperator<List<String>>> subjects = new ConcurrentHashMap<>();
    private final Chores chores = new Chores("weir-peers");
    private final @Nullable Notices notices;
    private final long patienceNanos;
    private volatile Supplier<List<String>> status = List::of;
    private volatile Runnable review = () -> {};
    private volatile boolean running;

    /** The notices are null without a cluster. */
    public Peers(@Nullable Notices notices, Duration patience) {
        this.notices = notices;
        this.patienceNanos = patience.toNanos();
    }

    /** The process id and the host, as in {@code 4711@web-1}. */
    public static String ownName() {
        return Name.OWN;
    }

    /** Says how to answer. The asker gets the message of an {@link IllegalStateException}, and of no other. */
    public void serve(String subject, UnaryOperator<List<String>> answerer) {
        subjects.put(subject, answerer);
    }

    /** Begins to tell the status. The action runs when a peer has told its own or left, and now and then. */
    public void start(Supplier<List<String>> ownStatus, Runnable onStatus) {
        status = ownStatus;
        review = onStatus;
        if (notices != null) {
            running = true;
            notices.onLetter(this::hear);
            announce();
            chores.every(STATUS_NANOS, () -> {
                roster.values().removeIf(peer -> System.nanoTime() - peer.heardNanos > GONE_NANOS);
                tellStatus();
            });
        }
    }

    /** Tells this node's status soon. */
    public void announce() {
        if (running) {
            chores.after(0, this::tellStatus);
        }
    }

    /** Those heard of lately. If fewer members are left than that, the longest silent have gone. */
    public List<Peer> known() {
        long now = System.nanoTime();
        return roster.values().stream()
                .sorted(Comparator.comparingLong(peer -> now - peer.heardNanos))
                .limit(others())
                .toList();
    }

    /** The same as asking, with no wait for answers. */
    public void tell(String subject, List<String> lines) {
        send(Letter.NO_QUESTION, subject, lines);
    }

    /** Returns an answer for each other node, also for a known one that gave none in time. */
    public List<Answer> ask(String subject, List<String> lines) {
        if (others() == 0) {
            return List.of();
        }
        long number = lastQuestion.addAndGet(2) | 1;
        Question question =
                new Question(new ConcurrentHashMap<>(), new CompletableFuture<>(), new CompletableFuture<>());
        questions.put(number, question);
        try {
            send(number, subject, lines);
            if (!Waits.upTo(GRACE_NANOS, question.all) && !silent(question).isEmpty()) {
                Waits.upTo(patienceNanos, question.known);
            }
        } finally {
            questions.remove(number);
        }
        List<Answer> answers = new ArrayList<>(question.answers.values());
        silent(question).forEach(peer -> answers.add(new Answer(peer.name, List.of(), "It did not answer.")));
        return answers;
    }

    @Override
    public void close() {
        running = false;
        chores.close();
        try {
            tell(LEAVING, List.of());
        } catch (RuntimeException e) {
            LOG.log(Level.DEBUG, "The other nodes were not told that this one stops.", e);
        }
    }

    private int others() {
        return notices == null ? 0 : notices.others();
    }

    private List<Peer> silent(Question question) {
        return question.answers.size() >= others()
                ? List.of()
                : known().stream()
                        .filter(peer -> !question.answers.containsKey(peer.id))
                        .toList();
    }

    private void tellStatus() {
        if (others() > 0) {
            tell(STATUS, signed(status.get()));
        }
        review.run();
    }

    private void send(long question, String subject, List<String> lines) {
        if (notices != null && notices.others() > 0) {
            notices.send(new Letter(id, question, subject, lines));
        }
    }

    private static List<String> signed(List<String> lines) {
        return Stream.concat(Stream.of(ownName()), lines.stream()).toList();
    }

    /** On the transport's thread, which must not wait. */
    private void hear(Letter letter) {
        if (letter.from() == id || !running) {
            return;
        }
        List<String> lines = letter.lines();
        switch (letter.subject()) {
            case STATUS -> {
                Peer peer = new Peer(letter.from(), lines.get(0), lines.subList(1, lines.size()), System.nanoTime());
                chores.after(0, roster.put(peer.id, peer) == null ? this::tellStatus : review);
            }
            case LEAVING -> {
                roster.remove(letter.from());
                questions.values().forEach(this::check);
                chores.after(0, review);
            }
            case ANSWER -> collect(letter, new Answer(lines.get(0), lines.subList(1, lines.size()), null));
            case FAILURE -> collect(letter, new Answer(lines.get(0), List.of(), lines.get(1)));
            default -> chores.after(0, () -> answer(letter));
        }
    }

    private void collect(Letter letter, Answer answer) {
        Question question = questions.get(letter.question());
        if (question != null) {
            question.answers.put(letter.from(), answer);
            check(question);
        }
    }

    private void check(Question question) {
        if (question.answers.size() >= others()) {
            question.all.complete(null);
        }
        if (silent(question).isEmpty()) {
            question.known.complete(null);
        }
    }

    private void answer(Letter letter) {
        UnaryOperator<List<String>> answerer = subjects.get(letter.subject());
        String kind = FAILURE;
        List<String> lines = List.of("It runs a version of Weir that cannot do this.");
        try {
            if (answerer != null) {
                lines = answerer.apply(letter.lines());
                kind = ANSWER;
            }
        } catch (IllegalStateException e) {
            lines = List.of(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            LOG.log(Level.DEBUG, "A question from another node cannot be read.", e);
        }
        if (letter.question() != Letter.NO_QUESTION) {
            send(letter.question(), kind, signed(lines));
        }
    }
}
