package dev.weir.jaxrs.internal.server;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.weir.Preset;
import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.internal.adapter.Gate;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ResourceLimitsTest {
    interface WrongLimit {
        @RateLimited(limit = "often")
        void call();
    }

    interface PresetAndLimit {
        @RateLimited(preset = Preset.STRICT, limit = "1/1m")
        void call();
    }

    interface UnknownRule {
        @RateLimited(rule = "logon")
        void call();
    }

    interface RuleWithOption {
        @RateLimited(rule = "login", dryRun = true)
        void call();
    }

    interface RuleAndForm {
        @RateLimited(rule = "login", form = "id")
        void call();
    }

    interface TakenName {
        @RateLimited(name = "login")
        void call();
    }

    interface StatusesAlone {
        @RateLimited(failureStatuses = "401")
        void call();
    }

    interface UnknownResolver {
        @RateLimited(key = "resolver:plans")
        void call();
    }

    @Path("f/{formId}")
    interface UnknownFormParameter {
        @POST
        @RateLimited(form = "id")
        void call();
    }

    @Path("t")
    interface UnknownKeyParameter {
        @GET
        @Path("{name: .+}")
        @RateLimited(key = "path:tenant")
        void call();
    }

    interface AlikeLocators {
        @Path("a")
        @RateLimited
        Runnable call();

        @Path("b")
        Object other();
    }

    @Path("private")
    static class OnAPrivateMethod {
        @GET
        public void get() {
            call();
        }

        @RateLimited
        private void call() {}
    }

    @Path("plain")
    static class OnAPlainMethod {
        @RateLimited
        public void call() {}
    }

    interface LeadsToAWrongOne {
        @Path("sub")
        WrongLimit sub();
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments(WrongLimit.class, "such as 100/1m"),
                arguments(PresetAndLimit.class, "both a preset and a limit"),
                arguments(UnknownRule.class, "The nearest is login"),
                arguments(RuleWithOption.class, "stand alone"),
                arguments(RuleAndForm.class, "stand alone"),
                arguments(TakenName.class, "another rule named login"),
                arguments(StatusesAlone.class, "count = failures"),
                arguments(UnknownResolver.class, "names the resolver"),
                arguments(UnknownFormParameter.class, "has no {id}"),
                arguments(UnknownKeyParameter.class, "has no {tenant}"),
                arguments(OnAPrivateMethod.class, "would limit nothing"),
                arguments(OnAPlainMethod.class, "would limit nothing"),
                arguments(AlikeLocators.class, "can return the same type"));
    }

    @Test
    void aSubResourceIsCheckedWithTheResourceThatLeadsToIt() {
        try (RateLimiter limiter = RateLimiter.builder().build()) {
            assertThatThrownBy(() -> new Resources(() -> Gate.of(limiter)).check(LeadsToAWrongOne.class))
                    .hasMessageContaining("WrongLimit.call() is wrong");
        }
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aWrongAnnotationNamesItsMethodAndTheCause(Class<?> resource, String cause) {
        try (RateLimiter limiter =
                RateLimiter.builder().rule(Rule.named("login").limit("5/1m")).build()) {
            assertThatThrownBy(() -> new ResourceLimits(resource, () -> Gate.of(limiter)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll(resource.getName() + ".call()", cause);
        }
    }
}
