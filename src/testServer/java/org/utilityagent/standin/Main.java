package org.utilityagent.standin;

import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A stand-in for Paper that loads one plugin jar, then any in plugins/, and ticks. Its world, clock and console all come
 * from the lab's sandbox, over standard input and output, so start it with {@code utilityagent server}.
 */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Sandbox sandbox = new Sandbox();
        StandInServer server = new StandInServer(sandbox);
        Path folder = Path.of(arguments[1]);
        List<Path> jars = new ArrayList<>(List.of(Path.of(arguments[0])));
        try (DirectoryStream<Path> others =
                Files.newDirectoryStream(Files.createDirectories(folder.resolve("plugins")), "*.jar")) {
            others.forEach(jars::add);
        }
        List<LoadedPlugin> latestFirst = new ArrayList<>();
        for (Path jar : jars) {
            latestFirst.add(0, new LoadedPlugin(jar, folder, server, sandbox, latestFirst));
            latestFirst.get(0).enable();
        }
        while (server.tick()) {
            // The sandbox sets the pace, by when it answers.
        }
        for (LoadedPlugin plugin : latestFirst) {
            plugin.disable();
        }
        System.exit(0);
    }
}
