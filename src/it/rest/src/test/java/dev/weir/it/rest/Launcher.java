package dev.weir.it.rest;

import java.io.IOException;
import java.nio.file.Path;

/** How one host's application is started. */
@FunctionalInterface
interface Launcher {
    /**
     * Returns the command, which will run in that folder.
     *
     * @param settings the text of a properties file, to be put where the host's users would put it
     */
    ProcessBuilder command(Path folder, int port, String settings) throws IOException;
}
