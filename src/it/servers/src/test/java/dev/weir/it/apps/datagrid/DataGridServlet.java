package dev.weir.it.apps.datagrid;

import com.hazelcast.core.DistributedObject;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Lists, one to a line, the grid's members, its name, Weir's objects in it, or the ports of the other members here. */
@WebServlet({"/grid/members", "/grid/name", "/grid/objects", "/grid/beside"})
public class DataGridServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    @SuppressWarnings("BanJNDI") // The name is a constant, and the way in which applications get the grid.
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        HazelcastInstance grid;
        try {
            grid = InitialContext.doLookup("payara/Hazelcast");
        } catch (NamingException e) {
            throw new ServletException(e);
        }
        PrintWriter out = response.getWriter();
        switch (request.getServletPath()) {
            case "/grid/members" -> grid.getCluster().getMembers().forEach(out::println);
            case "/grid/name" -> out.println(grid.getName());
            case "/grid/objects" ->
                grid.getDistributedObjects().stream()
                        .filter(object -> object.getName().contains("weir"))
                        .forEach(object -> out.println(object.getName() + " " + types(object)));
            default ->
                Hazelcast.getAllHazelcastInstances().stream()
                        .filter(member -> !member.getName().equals(grid.getName()))
                        .forEach(member -> out.println(member.getCluster()
                                .getLocalMember()
                                .getAddress()
                                .getPort()));
        }
    }

    private static Object types(DistributedObject object) {
        return object instanceof IMap<?, ?> map
                ? map.entrySet().stream()
                        .map(entry -> entry.getKey().getClass().getSimpleName() + "="
                                + entry.getValue().getClass().getSimpleName())
                        .distinct()
                        .toList()
                : object.getServiceName();
    }
}
