package dev.weir;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * Decides whether requests may pass. Thread-safe. Only Weir implements this.
 *
 * <p>A {@code key} is the text that the rule's key would find in a request: an address, a user name, an API key, a
 * resolver's identity, or anything of your own. For a key of several parts, join them with {@code " + "}. Every method
 * that takes a rule's name throws {@link IllegalArgumentException} if there is no such rule or the key is empty, and
 * {@link IllegalStateException} once the limiter is closed.
 */
public interface RateLimiter extends AutoCloseable {
    /** Starts from the defaults, reading no configuration unless told to. */
    static RateLimiterBuilder builder() {
        return new RateLimiterBuilder();
    }

    /** Charges one request, at the rule's fixed cost, to all of the rule's limits or to none. */
    Decision check(String rule, String key);

    /** Charges that many units, zero or more. */
    Decision check(String rule, String key, long cost);

    /**
     * Waits for a turn, for an outgoing call or a job. Turns are reserved in the order of the calls, on all nodes. If
     * the turn would come later than that, the answer is a refusal at once, which is neither counted nor reported. Only
     * limits that refill smoothly are waited for. The wait is in real time, whatever the limiter's clock.
     *
     * @throws InterruptedException after giving the turn back
     */
    Decision acquire(String rule, String key, Duration longestWait) throws InterruptedException;

    /** The same without blocking. Cancelling the stage gives the turn back. */
    CompletionStage<Decision> acquireAsync(String rule, String key, Duration longestWait);

    /** Charges a submission to the form from that IP address, as the filter would. */
    Decision checkForm(String formId, String address);

    /** Says whether a request would pass and what is left, and spends nothing. It also takes a customer's API key. */
    Decision peek(String rule, String key);

    /** Says whether a submission would pass and what is left, and spends nothing. */
    Decision peekForm(String formId, String address);

    /**
     * Gives the client a full allowance and lifts its ban, on every node. It also takes a customer's API key.
     *
     * @return whether there was anything to reset
     * @throws IllegalStateException if the cluster did not answer
     */
    boolean reset(String rule, String key);

    /** Gives the address a full allowance for the form and across forms, on every node. Says whether it had spent any. */
    boolean resetForm(String formId, String address);

    /** Gives everyone in this namespace a full allowance, on every node. */
    void resetAll();

    /** Makes every node ask the form provider again at once, where it would otherwise take up to 2 seconds. */
    void formsChanged();

    /**
     * Replaces this node's named rules until the next {@link #reload}. Limits with unchanged numbers keep their counts.
     *
     * @throws IllegalArgumentException if a rule is wrong; the old rules then stay
     */
    void setRules(Rule... rules);

    /**
     * Reads this node's configuration again.
     *
     * @throws IllegalArgumentException if it is wrong, or changes a key that needs a restart; the old one then stays
     */
    void reload();

    /**
     * Replaces the named rules on every node, also on one that joins later, until a reload or until all have stopped.
     *
     * @throws IllegalArgumentException if a rule is wrong; no node has then changed
     * @throws IllegalStateException naming each node that cannot apply them, or did not answer; the others have changed
     */
    void setRulesEverywhere(Rule... rules);

    /**
     * Makes every node read its own configuration again.
     *
     * @throws IllegalArgumentException if this node's is wrong; no node has then changed
     * @throws IllegalStateException naming each node whose own is wrong, or that did not answer; the others have changed
     */
    void reloadEverywhere();

    /**
     * The rules whose paths cover such a request on this node. Annotations are not among them.
     *
     * @param path such as {@code /login}, with or without the context path; or a whole URL
     */
    List<RuleSummary> explain(String method, String path);

    /**
     * Asks every node who still has to wait, or was refused in the last minute. The most refused come first. Each node
     * remembers up to 1,024 clients, and none with {@code ratelimit.refusals = off}.
     */
    List<RefusedClient> refused();

    /**
     * Asks every node for a client that has to wait, or was refused in the last hour. Of each client a node remembers
     * the first 8 request ids and the last 24.
     *
     * @param requestIdOrKey the id of a refusal; a key or one part of it; or a customer's API key
     */
    List<RefusedClient> findRefused(String requestIdOrKey);

    /**
     * Resets a listed client under the rule that refused it, with no need for its key.
     *
     * @param id from {@link RefusedClient#id}
     * @return whether there was anything to reset
     * @throws IllegalStateException if the cluster did not answer
     */
    boolean unblock(String id);

    /** How this node finds things. It asks nobody, so it never waits. */
    Health health();

    /** Stops the limiter's threads, and its Hazelcast member if it started one. */
    @Override
    void close();
}
