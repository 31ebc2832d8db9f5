package dev.weir.jaxrs.internal.quarkus;

import dev.weir.jaxrs.internal.server.ResteasyHooks;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.lang.reflect.Method;
import org.jboss.resteasy.core.interception.jaxrs.SuspendableContainerRequestContext;
import org.jboss.resteasy.core.interception.jaxrs.SuspendableContainerResponseContext;
import org.jspecify.annotations.Nullable;

/** {@code quarkus-resteasy}. Its filters run on an event loop only if the application resumes a request there. */
final class ClassicPlatform extends QuarkusPlatform {
    @Override
    Resumption suspend(ContainerRequestContext request, @Nullable ContainerResponseContext response) {
        if (response instanceof SuspendableContainerResponseContext answer) {
            answer.suspend();
            return new Resumption(answer::resume, answer::resume);
        }
        SuspendableContainerRequestContext question = (SuspendableContainerRequestContext) request;
        question.suspend();
        return new Resumption(question::resume, question::resume);
    }

    @Override
    Method resourceMethod(ContainerRequestContext request) {
        return ResteasyHooks.resourceMethod();
    }
}
