package dev.weir;

import java.time.Instant;

/**
 * How much a client has used of one limit.
 *
 * @param limit the rule's, or the plan's
 * @param used in the limit's units, this request included if it was charged; above the quota after an overdraft
 * @param resetsAt when the whole quota is back if the client spends no more: for a calendar quota, the period's end
 */
public record Usage(Limit limit, long used, Instant resetsAt) {}
