package dev.weir;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.weir");

    /** Each may use those before it. */
    private static final List<String> LAYERS = List.of(
            "text", "store", "request", "config", "cluster", "decide", "reply", "manage", "engine", "servlet",
            "deploy");

    @Test
    void internalPackagesDependOneWay() {
        for (int i = 0; i < LAYERS.size(); i++) {
            String[] usable = LAYERS.subList(0, i + 1).stream()
                    .map(ArchitectureTest::internal)
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(usable[i])
                    .should()
                    .dependOnClassesThat(resideInAPackage(internal(".")).and(resideOutsideOfPackages(usable)))
                    .check(MAIN);
        }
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

    /** The builder names the libraries' types in its signatures, and hands them on unopened. */
    @ParameterizedTest
    @CsvSource({"com.hazelcast.., cluster", "io.micrometer.., manage", "jakarta.enterprise.., deploy"})
    void onePackageUsesEachLibrary(String library, String user) {
        noClasses()
                .that(resideOutsideOfPackages(internal(user)).and(not(belongToAnyOf(RateLimiterBuilder.class))))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(MAIN);
    }

    @Test
    void onlyTheAdapterKnowsServlets() {
        noClasses()
                .that(resideOutsideOfPackages(internal("servlet"), internal("deploy"))
                        .and(not(belongToAnyOf(RateLimitFilter.class))))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jakarta.servlet..")
                .check(MAIN);
    }

    private static String internal(String name) {
        return "dev.weir.internal." + name;
    }
}
