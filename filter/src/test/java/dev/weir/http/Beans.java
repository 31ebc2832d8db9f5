package dev.weir.http;

import dev.weir.internal.manage.RateLimiterMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** A site's limiters, as a JMX console reaches them. */
final class Beans {
    private Beans() {}

    static List<RateLimiterMXBean> of(Site site) throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName pattern = new ObjectName("dev.weir:type=RateLimiter,namespace=\"" + site.contextPath + "\",*");
        return server.queryNames(pattern, null).stream()
                .map(name -> JMX.newMXBeanProxy(server, name, RateLimiterMXBean.class))
                .toList();
    }
}
