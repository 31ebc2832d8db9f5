package dev.weir.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sample.harness.BareWar;
import dev.weir.sample.harness.ServerProcess;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DropInIT {
    @WebServlet("/*")
    public static class Thanks extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter().print("Thanks");
        }
    }

    @Test
    void theDependencyAloneLimitsFormsAndNothingElse(@TempDir Path directory) throws Exception {
        try (ServerProcess server = ServerProcess.serving(BareWar.of(Thanks.class, directory))) {
            DocumentedRefusal.assertFourthPostGetsIt(server.client());

            assertThat(server.client().post("/orders").statuses(10)).containsOnly(200);
        }
    }
}
