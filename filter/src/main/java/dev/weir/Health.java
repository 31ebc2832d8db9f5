package dev.weir;

/**
 * How one node finds things. None of these is a reason to take it out of service: it goes on deciding.
 *
 * @param degraded whether the cluster does not answer or peers are missing, so that counts may not be shared
 * @param members those that this node sees, itself included; 1 without a cluster
 * @param peersMissing whether members that this node once had, or was told of, are not there
 * @param databaseDown whether {@code ratelimit.store.database} fails or does not answer
 * @param rulesDiffer whether another node has other rules than this one
 */
public record Health(boolean degraded, int members, boolean peersMissing, boolean databaseDown, boolean rulesDiffer) {}
