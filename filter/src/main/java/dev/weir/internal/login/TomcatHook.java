package dev.weir.internal.login;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Tomcat's valves form a linked list, in which each calls the next. */
final class TomcatHook extends CatalinaHook {
    private final Object valve;
    private volatile @Nullable Object next;

    TomcatHook(Object context, Doorman doorman) {
        super(context, doorman);
        valve = catalina.implement("org.apache.catalina.Valve", this::answer);
        // The pipeline can only append, and the list ends with the valve that calls the application.
        Object[] valves = (Object[]) catalina.get(pipeline, "getValves");
        int place = 0;
        while (place < valves.length - 1 && !isAuthenticator(valves[place])) {
            place++;
        }
        next = valves[place];
        if (place == 0) {
            ServerClasses.write(pipeline, "first", valve);
        } else {
            catalina.call(valves[place - 1], "setNext", valve);
        }
    }

    @Override
    public void remove() {
        catalina.call(pipeline, "removeValve", valve);
    }

    private @Nullable Object answer(Method method, Object[] arguments) throws Exception {
        return switch (method.getName()) {
            case "invoke" -> invoke(method, arguments);
            case "getNext" -> next;
            case "setNext" -> {
                next = arguments[0];
                yield null;
            }
            case "isAsyncSupported" -> true;
            default -> null;
        };
    }

    private @Nullable Object invoke(Method method, Object[] invocation) throws Exception {
        Object rest = requireNonNull(next);
        if (!doorman.isGuarding()) {
            return ServerClasses.pass(method, rest, invocation);
        }
        doorman.around(
                request(invocation),
                response(invocation),
                () -> signIn(invocation),
                () -> ServerClasses.pass(method, rest, invocation));
        return null;
    }
}
