package dev.weir.it.apps.grid;

import com.hazelcast.config.Config;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.weir.RateLimitFilter;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Starts a lone member on loopback, and stops it. */
@WebListener
public class Grid implements ServletContextListener {
    private static final String NAME = "own-grid";

    private HazelcastInstance member;

    @Override
    public void contextInitialized(ServletContextEvent event) {
        Config config = new Config(NAME)
                .setClusterName(NAME)
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false");
        NetworkConfig network = config.getNetworkConfig().setPort(0);
        network.getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        network.getJoin().getAutoDetectionConfig().setEnabled(false);
        network.getJoin().getMulticastConfig().setEnabled(false);
        member = Hazelcast.newHazelcastInstance(config);
    }

    /** Servers differ in whether Weir or this listener stops first, so it makes sure that Weir has. */
    @Override
    public void contextDestroyed(ServletContextEvent event) {
        RateLimitFilter.limiter(event.getServletContext()).close();
        System.out.println("Running after Weir has stopped: "
                + member.getLifecycleService().isRunning());
        member.shutdown();
    }

    /** Counts its calls in the member, and tells how many members there are. */
    @WebServlet("/visits")
    public static class Visits extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            HazelcastInstance member = Hazelcast.getHazelcastInstanceByName(NAME);
            IMap<String, Integer> visits = member.getMap("visits");
            visits.set("all", visits.getOrDefault("all", 0) + 1);
            response.getWriter()
                    .print("visits " + visits.get("all") + ", members "
                            + member.getCluster().getMembers().size());
        }
    }
}
