import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** Prints that many different ports that are free on loopback. */
class FreePorts {
    public static void main(String[] arguments) throws IOException {
        List<ServerSocket> held = new ArrayList<>();
        while (held.size() < Integer.parseInt(arguments[0])) {
            held.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        }
        held.forEach(socket -> System.out.print(socket.getLocalPort() + " "));
        System.out.println();
    }
}
