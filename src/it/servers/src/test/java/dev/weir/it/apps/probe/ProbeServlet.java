package dev.weir.it.apps.probe;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Lists the JVM's threads, MBeans or loaded classes, one to a line. */
@WebServlet({"/threads", "/mbeans", "/classes"})
public class ProbeServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        PrintWriter out = response.getWriter();
        MBeanServer mbeans = ManagementFactory.getPlatformMBeanServer();
        switch (request.getServletPath()) {
            case "/threads" -> Thread.getAllStackTraces().keySet().forEach(thread -> out.println(thread.getName()));
            case "/mbeans" -> mbeans.queryNames(null, null).forEach(out::println);
            default -> out.println(classesAfterCollection(mbeans, request.getParameter("name")));
        }
    }

    /** The class's name appears once for each class loader that still holds it. */
    private static Object classesAfterCollection(MBeanServer mbeans, String className) throws ServletException {
        System.gc();
        try {
            return mbeans.invoke(
                    new ObjectName("com.sun.management:type=DiagnosticCommand"),
                    "vmClassHierarchy",
                    new Object[] {new String[] {className}},
                    new String[] {String[].class.getName()});
        } catch (JMException e) {
            throw new ServletException(e);
        }
    }
}
