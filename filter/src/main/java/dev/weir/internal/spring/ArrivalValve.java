package dev.weir.internal.spring;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.servlet.Arrival;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.catalina.Valve;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.catalina.valves.ValveBase;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.web.server.WebServerFactory;
import org.springframework.util.ReflectionUtils;

/**
 * Notes a request before Tomcat's {@link RemoteIpValve}, which Boot adds by itself on a cloud platform. That valve takes
 * every private address for a proxy, and removes the entries that it has read.
 */
final class ArrivalValve extends ValveBase {
    private final List<String> headers;

    private ArrivalValve(RemoteIpValve next) {
        super(true);
        headers = List.of(next.getRemoteIpHeader());
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        Arrival.note(request, headers);
        getNext().invoke(request, response);
    }

    /** Puts one into Boot's factory for Tomcat, whose package differs between Boot's versions. */
    static final class Installer implements BeanPostProcessor {
        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            Method getter = bean instanceof WebServerFactory
                    ? ReflectionUtils.findMethod(bean.getClass(), "getEngineValves")
                    : null;
            if (getter != null) {
                @SuppressWarnings("unchecked")
                List<Valve> valves = (List<Valve>) requireNonNull(ReflectionUtils.invokeMethod(getter, bean));
                for (Valve valve : List.copyOf(valves)) {
                    if (valve instanceof RemoteIpValve remoteIp) {
                        valves.add(0, new ArrivalValve(remoteIp));
                    }
                }
            }
            return bean;
        }
    }
}
