package dev.weir.internal.login;

import dev.weir.internal.adapter.Reply;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Payara's pipeline calls each valve of an array before the application, and again after it. */
final class PayaraHook extends CatalinaHook {
    private static final int INVOKE_NEXT = 1;
    private static final int END_PIPELINE = 2;

    private final Object valve;

    PayaraHook(Object context, Doorman doorman) {
        super(context, doorman);
        valve = catalina.implement("org.glassfish.web.valve.GlassFishValve", this::answer);
        // The pipeline can only append.
        Object[] valves = (Object[]) ServerClasses.read(pipeline, "valves");
        List<Object> all = new ArrayList<>(Arrays.asList(valves));
        all.add((int) all.stream().takeWhile(other -> !isAuthenticator(other)).count(), valve);
        ServerClasses.write(pipeline, "valves", all.toArray(Arrays.copyOf(valves, all.size())));
    }

    @Override
    public void remove() {
        catalina.call(pipeline, "removeValve", valve);
    }

    private @Nullable Object answer(Method method, Object[] arguments) throws IOException {
        if (method.getName().equals("invoke")) {
            return doorman.isGuarding() ? invoke(arguments) : INVOKE_NEXT;
        }
        if (method.getName().equals("postInvoke") && doorman.isGuarding()) {
            doorman.answered(request(arguments), response(arguments));
        }
        return null;
    }

    private int invoke(Object[] invocation) throws IOException {
        Reply refusal = doorman.admit(request(invocation), response(invocation), () -> signIn(invocation));
        if (refusal == null) {
            return INVOKE_NEXT;
        }
        Doorman.send(refusal, response(invocation));
        return END_PIPELINE;
    }
}
