package dev.weir.it.database;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.DriverManager;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.ContextResource;
import org.apache.tomcat.util.scan.StandardJarScanner;

/** Serves the application in a directory until its input ends. Weir and the driver are in the application alone. */
public final class TomcatMain {
    static final String READY = "Serving on port ";
    static final String POOL = "jdbc/weir";

    private TomcatMain() {}

    /** Takes the directory, and the URL for the pool if there is to be one. */
    public static void main(String[] arguments) throws Exception {
        // As Tomcat's default server.xml has it, so DriverManager has looked for drivers before the application is
        // there.
        DriverManager.getDrivers();
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[0]);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.setAddDefaultWebXmlToWebapp(false);
        tomcat.enableNaming();
        Context application = tomcat.addWebapp("", Path.of(arguments[0], "app").toString());
        ((StandardJarScanner) application.getJarScanner()).setScanClassPath(false);
        application.getJarScanner().setJarScanFilter((type, jar) -> jar.startsWith("weir"));
        Tomcat.addServlet(application, "api", new Api()).addMapping("/*");
        if (arguments.length > 1) {
            application.getNamingResources().addResource(pool(arguments[1]));
        }
        tomcat.start();
        if (application.getState().isAvailable()) {
            System.out.println(READY + tomcat.getConnector().getLocalPort());
            System.in.readAllBytes();
        }
        tomcat.stop();
        tomcat.destroy();
    }

    /** This pool connects when it is first looked up. */
    private static ContextResource pool(String url) {
        ContextResource pool = new ContextResource();
        pool.setName(POOL);
        pool.setType("javax.sql.DataSource");
        pool.setCloseMethod("close");
        pool.setProperty("factory", "org.apache.tomcat.jdbc.pool.DataSourceFactory");
        pool.setProperty("driverClassName", "org.postgresql.Driver");
        pool.setProperty("url", url);
        pool.setProperty("initialSize", "1");
        pool.setProperty("testOnBorrow", "true");
        return pool;
    }

    /** Answers {@code /health/NAME} with that attribute of the limiter's MBean, and all else with nothing. */
    private static final class Api extends HttpServlet {
        private static final long serialVersionUID = 1;
        private static final String HEALTH = "/health/";

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            if (request.getPathInfo().startsWith(HEALTH)) {
                try {
                    ObjectName limiter = new ObjectName("dev.weir:type=RateLimiter,namespace=\"shop\"");
                    response.getWriter()
                            .print(ManagementFactory.getPlatformMBeanServer()
                                    .getAttribute(limiter, request.getPathInfo().substring(HEALTH.length())));
                } catch (JMException e) {
                    throw new ServletException(e);
                }
            }
        }
    }
}
