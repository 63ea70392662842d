package org.utilityagent.standin;

import java.io.IOException;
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
    private final Sandbox sandbox = new Sandbox();
    private final StandInServer server = new StandInServer(sandbox);
    private final List<LoadedPlugin> latestFirst = new ArrayList<>();
    private final Path firstJar;
    private final Path folder;

    private Main(Path firstJar, Path folder) {
        this.firstJar = firstJar;
        this.folder = folder;
    }

    public static void main(String[] arguments) throws Exception {
        Main main = new Main(Path.of(arguments[0]), Path.of(arguments[1]));
        main.enablePlugins();
        while (main.server.tick(main::reloadPlugins)) {
            // The sandbox sets the pace, by when it answers.
        }
        main.disablePlugins();
        System.exit(0);
    }

    private void enablePlugins() throws IOException, ReflectiveOperationException {
        List<Path> jars = new ArrayList<>(List.of(firstJar));
        try (DirectoryStream<Path> others =
                Files.newDirectoryStream(Files.createDirectories(folder.resolve("plugins")), "*.jar")) {
            others.forEach(jars::add);
        }
        List<LoadedPlugin> inOrder = new ArrayList<>();
        for (Path jar : LoadOrder.of(jars)) {
            inOrder.add(new LoadedPlugin(jar, folder, server, sandbox, inOrder));
        }
        // As in Paper: all are made, then all are loaded, and only then is any enabled.
        inOrder.forEach(LoadedPlugin::load);
        for (LoadedPlugin plugin : inOrder) {
            latestFirst.add(0, plugin);
            plugin.enable();
        }
    }

    private void disablePlugins() throws IOException {
        for (LoadedPlugin plugin : latestFirst) {
            plugin.disable();
        }
        latestFirst.clear();
    }

    /** Bukkit's own reload, which gives each plugin a new class loader in the same JVM. */
    private void reloadPlugins() {
        try {
            disablePlugins();
            server.forgetPlugins();
            enablePlugins();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Could not reload the plugins", e);
        }
    }
}
