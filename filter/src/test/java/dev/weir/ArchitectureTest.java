package dev.weir;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.weir");

    /** Each may use those before it. All may use the adapters' contract, which the engine fulfils. */
    private static final List<String> LAYERS = List.of(
            "text", "work", "request", "config", "store", "share", "cluster", "durable", "decide", "reply", "manage",
            "engine");

    private static final String[] CORE =
            LAYERS.stream().map(ArchitectureTest::internal).toArray(String[]::new);

    @Test
    void theCoreDependsOneWay() {
        for (int i = 0; i < CORE.length; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(CORE[i])
                    .should()
                    .dependOnClassesThat(resideInAPackage(internal("."))
                            .and(resideOutsideOfPackages(Arrays.copyOf(CORE, i + 1)))
                            .and(resideOutsideOfPackages(internal("adapter"))))
                    .allowEmptyShould(true)
                    .check(MAIN);
        }
    }

    /** Every internal package that is not the core's is an adapter. */
    @Test
    void adaptersUseOnePackageOfTheCore() {
        noClasses()
                .that(resideInAPackage(internal("."))
                        .and(resideOutsideOfPackages(CORE))
                        .and(resideOutsideOfPackages(internal("adapter")))
                        .or(belongToAnyOf(RateLimitFilter.class)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(CORE)
                .check(MAIN);
    }

    @Test
    void noSignatureOfTheApiNamesAnInternalType() {
        noMethods()
                .that()
                .arePublic()
                .and()
                .areDeclaredInClassesThat()
                .resideOutsideOfPackage(internal("."))
                .should(new ArchCondition<JavaMethod>("name an internal type") {
                    @Override
                    public void check(JavaMethod method, ConditionEvents events) {
                        boolean names =
                                method.getAllInvolvedRawTypes().stream().anyMatch(resideInAPackage(internal(".")));
                        events.add(new SimpleConditionEvent(method, names, method.getFullName()));
                    }
                })
                .check(MAIN);
    }

    @Test
    void theStoreKnowsNothingOfTheRest() {
        noClasses()
                .that()
                .resideInAPackage(internal("store"))
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(internal("store"), "java..", "org.jspecify..")
                .check(MAIN);
    }

    @ParameterizedTest
    @CsvSource({"com.hazelcast.., cluster", "io.micrometer.., manage", "org.eclipse.microprofile.., config"})
    void onePackageOfTheCoreUsesEachLibrary(String library, String user) {
        noClasses()
                .that(resideInAnyPackage(CORE)
                        .or(resideInAnyPackage("dev.weir", "dev.weir.spi"))
                        .and(resideOutsideOfPackages(internal(user))))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(MAIN);
    }

    @Test
    void theCoreKnowsNoServer() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .or()
                .resideInAPackage(internal("adapter"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jakarta..", "org.springframework..")
                .check(MAIN);
    }

    private static String internal(String name) {
        return "dev.weir.internal." + name;
    }
}
