package dev.weir.jaxrs;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.weir.jaxrs");

    @Test
    void ofTheOtherJarsInternalsOnlyTheAdaptersAndTheirContractAreUsed() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAPackage("dev.weir.internal..")
                        .and(resideOutsideOfPackages(
                                "..adapter", "..deploy", "..microprofile", "..servlet", "..spring")))
                .check(MAIN);
    }
}
