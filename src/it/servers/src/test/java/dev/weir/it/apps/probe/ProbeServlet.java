package dev.weir.it.apps.probe;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.runtime.ObjectMethods;
import java.util.List;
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

    private record Other(String text) {}

    /** Java 17 remembers the component type of the last record whose methods it linked, whoever's that was. */
    private static void displaceRecordCaches() throws ServletException {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle getter = lookup.findVirtual(Other.class, "text", MethodType.methodType(String.class));
            for (String method : List.of("equals", "hashCode", "toString")) {
                ObjectMethods.bootstrap(lookup, method, MethodHandle.class, Other.class, "text", getter);
            }
        } catch (Throwable e) {
            throw new ServletException(e);
        }
    }

    /** The class's name appears once for each class loader that still holds it. */
    private static Object classesAfterCollection(MBeanServer mbeans, String className) throws ServletException {
        displaceRecordCaches();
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
