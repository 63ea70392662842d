package org.utilityagent.standin;

import java.nio.file.Path;

/**
 * A stand-in for Paper that loads one plugin jar and ticks. Its world, clock and console all come from the lab's sandbox,
 * over standard input and output, so start it with {@code utilityagent server}.
 */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Sandbox sandbox = new Sandbox();
        StandInServer server = new StandInServer(sandbox);
        LoadedPlugin plugin = new LoadedPlugin(Path.of(arguments[0]), Path.of(arguments[1]), server, sandbox);
        plugin.enable();
        while (server.tick()) {
            // The sandbox sets the pace, by when it answers.
        }
        plugin.disable();
        System.exit(0);
    }
}
