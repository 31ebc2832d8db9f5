package dev.weir.bench.peer;

import static io.github.bucket4j.distributed.serialization.InternalSerializationHelper.deserializeResult;
import static io.github.bucket4j.distributed.serialization.InternalSerializationHelper.serializeRequest;
import static io.github.bucket4j.distributed.serialization.SerializationStyle.BYTE_BUFFER;

import com.hazelcast.map.IMap;
import io.github.bucket4j.distributed.ExpirationAfterWriteStrategy;
import io.github.bucket4j.distributed.proxy.AbstractProxyManager;
import io.github.bucket4j.distributed.proxy.ClientSideConfig;
import io.github.bucket4j.distributed.remote.CommandResult;
import io.github.bucket4j.distributed.remote.Request;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A Bucket4j back end that runs each command as one entry processor. */
final class EntryProcessorProxies extends AbstractProxyManager<String> {
    /** Longer than a run, since making an expired bucket anew costs Bucket4j a second round trip. */
    private static final Duration KEPT_WHEN_FULL = Duration.ofMinutes(10);

    private final IMap<String, byte[]> states;

    EntryProcessorProxies(IMap<String, byte[]> states) {
        super(ClientSideConfig.getDefault()
                .withExpirationAfterWriteStrategy(
                        ExpirationAfterWriteStrategy.basedOnTimeForRefillingBucketUpToMax(KEPT_WHEN_FULL)));
        this.states = states;
    }

    @Override
    protected <T> CommandResult<T> execute(String key, Request<T> request) {
        byte[] reply = states.executeOnKey(key, new BucketProcessor(serializeRequest(request, BYTE_BUFFER)));
        return deserializeResult(reply, request.getBackwardCompatibilityVersion(), BYTE_BUFFER);
    }

    @Override
    public void removeProxy(String key) {
        states.delete(key);
    }

    @Override
    public boolean isExpireAfterWriteSupported() {
        return true;
    }

    @Override
    public boolean isAsyncModeSupported() {
        return false;
    }

    @Override
    protected <T> CompletableFuture<CommandResult<T>> executeAsync(String key, Request<T> request) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected CompletableFuture<Void> removeAsync(String key) {
        throw new UnsupportedOperationException();
    }
}
