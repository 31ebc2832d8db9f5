package dev.weir.it.rest;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MisplacedIT {
    @Test
    void anAnnotationOnAServiceStopsTheStartAndIsNamed() {
        try (Application wrong = Application.launch(Quarkus.VARIANT, Application.SETTINGS)) {
            assertThat(wrong.child().awaitExit()).isNotZero();
            assertThat(wrong.child().log()).contains("Mailer.send() would limit nothing");
        }
    }
}
