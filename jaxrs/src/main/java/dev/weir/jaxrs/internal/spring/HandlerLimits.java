package dev.weir.jaxrs.internal.spring;

import dev.weir.internal.adapter.Target;
import dev.weir.internal.servlet.ServletGate;
import dev.weir.internal.spring.BootLimiter;
import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping;

/** Which annotations apply to which of Spring MVC's handlers. */
final class HandlerLimits implements Web {
    private static final String ADMITTED = HandlerLimits.class.getName();
    private static final Pattern VARIABLE = Pattern.compile("\\{\\*?([^:}]+)");

    private final ConfigurableListableBeanFactory factory;
    private final BootLimiter limiter;

    /** Filled as requests come, since an application may register a handler at any time. */
    private final Map<HandlerMethod, List<Target>> targets = new ConcurrentHashMap<>();

    HandlerLimits(ConfigurableListableBeanFactory factory, BootLimiter limiter) {
        this.factory = factory;
        this.limiter = limiter;
    }

    @Override
    public void check(Class<?> type, AnnotatedElement first) {
        AnnotatedClass annotated = new AnnotatedClass(type, limiter::gate);
        Set<Method> handlers = new HashSet<>();
        for (var mapping : factory.getBeanProvider(RequestMappingInfoHandlerMapping.class)) {
            mapping.getHandlerMethods().forEach((info, handler) -> {
                if (type.isAssignableFrom(classOf(handler))) {
                    annotated.checkReadsOnly(variables(info), handler.getMethod());
                    handlers.addAll(annotated.hierarchy().versionsOf(handler.getMethod()));
                }
            });
        }
        if (handlers.isEmpty()) {
            throw AnnotatedClass.misplaced(first, REMEDY);
        }
        annotated.checkOnlyOn(versions -> versions.stream().anyMatch(handlers::contains), REMEDY);
    }

    boolean mayApply() {
        return limiter.gate().hasTargets();
    }

    /**
     * Returns false if it has sent a refusal.
     *
     * @param matched the request as the handler's mapping left it, with the path variables
     */
    boolean admit(
            HandlerMethod handler, HttpServletRequest matched, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        List<Target> applying = targets.computeIfAbsent(
                Objects.requireNonNullElse(handler.getResolvedFromHandlerMethod(), handler),
                registered -> new AnnotatedClass(classOf(handler), limiter::gate).targets(handler.getMethod()));
        if (applying.isEmpty() || applying.equals(request.getAttribute(ADMITTED))) {
            return true;
        }
        request.setAttribute(ADMITTED, applying);
        @SuppressWarnings("unchecked")
        var variables = (Map<String, String>) matched.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
        return new ServletGate(limiter.gate())
                .admit(request, response, applying, Objects.requireNonNullElse(variables, Map.of()));
    }

    private Class<?> classOf(HandlerMethod handler) {
        if (handler.getBean() instanceof String name) {
            return Objects.requireNonNullElse(
                    factory.containsLocalBean(name) ? BeanCheck.classOf(factory, name) : null, handler.getBeanType());
        }
        return ClassUtils.getUserClass(AopProxyUtils.ultimateTargetClass(handler.getBean()));
    }

    private static Set<String> variables(RequestMappingInfo info) {
        return info.getPatternValues().stream()
                .flatMap(pattern -> VARIABLE.matcher(pattern).results())
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }
}
