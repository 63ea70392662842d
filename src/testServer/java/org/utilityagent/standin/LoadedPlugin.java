package org.utilityagent.standin;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.bukkit.Server;
import org.bukkit.command.PluginCommand;
import org.bukkit.plugin.java.JavaPlugin;
import org.yaml.snakeyaml.Yaml;

/** A plugin's life, from its plugin.yml to the closing of its jar. */
final class LoadedPlugin {
    private final PluginLoader loader;
    private final JavaPlugin plugin;
    private final String name;
    private final Sandbox sandbox;

    LoadedPlugin(Path jar, Path serverFolder, StandInServer server, Sandbox sandbox, List<LoadedPlugin> others)
            throws IOException, ReflectiveOperationException {
        this.sandbox = sandbox;
        loader =
                new PluginLoader(jar, others.stream().map(other -> other.loader).toList());
        JsonObject description = describe(jar, server.getMinecraftVersion());
        name = description.get("name").getAsString();
        Map<String, PluginCommand> commands = new HashMap<>();
        description.getAsJsonObject("commands").asMap().forEach((label, details) -> {
            JsonElement permission = details.getAsJsonObject().get("permission");
            commands.put(label, new PluginCommand(label, permission == null ? null : permission.getAsString()));
            if (details.getAsJsonObject().get("aliases") instanceof JsonArray aliases) {
                aliases.forEach(alias -> commands.put(alias.getAsString(), commands.get(label)));
            }
        });
        if (description.has("permissions")) {
            server.permissions.declare(description.getAsJsonObject("permissions"));
        }
        server.commands().register(commands);
        plugin = loader.loadClass(description.get("main").getAsString())
                .asSubclass(JavaPlugin.class)
                .getConstructor()
                .newInstance();
        plugin.init(
                sandbox.meter.server(Server.class, server),
                logger(),
                serverFolder.resolve("plugins").resolve(name).toFile(),
                commands);
        ((Events) server.getPluginManager()).plugins.put(name, plugin);
    }

    /** Whether any thread is running the plugin's code, or waiting inside it. */
    static boolean isAtWork() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> PluginLoader.NAME.equals(frame.getClassLoaderName()));
    }

    void load() {
        plugin.onLoad();
    }

    void enable() {
        long start = System.nanoTime();
        plugin.setEnabled(true);
        sandbox.log("Enabled " + name + " in " + millisSince(start) + " ms");
    }

    void disable() throws IOException {
        long start = System.nanoTime();
        plugin.setEnabled(false);
        loader.close();
        sandbox.log("Disabled " + name + " in " + millisSince(start) + " ms");
    }

    private static long millisSince(long start) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    private JsonObject describe(Path jar, String serverVersion) throws IOException {
        JsonObject description;
        try (InputStream yaml = loader.getResourceAsStream("plugin.yml")) {
            Object parsed = new Yaml().load(Objects.requireNonNull(yaml, jar + " has no plugin.yml"));
            description = new Gson().toJsonTree(parsed).getAsJsonObject();
        }
        for (String key : List.of("name", "version", "main", "api-version")) {
            Objects.requireNonNull(description.get(key), "plugin.yml has no " + key);
        }
        String wanted = description.get("api-version").getAsString();
        if (!StandInServer.isAtLeast(serverVersion, wanted)) {
            throw new IllegalStateException("Unsupported API version " + wanted);
        }
        return description;
    }

    private Logger logger() {
        Logger logger = Logger.getAnonymousLogger();
        logger.setUseParentHandlers(false);
        logger.addHandler(new Handler() {
            @Override
            public void publish(LogRecord entry) {
                StringWriter trace = new StringWriter();
                if (entry.getThrown() != null) {
                    entry.getThrown().printStackTrace(new PrintWriter(trace.append('\n')));
                }
                String level = entry.getLevel().equals(Level.INFO) ? "" : entry.getLevel() + ": ";
                sandbox.log("[" + name + "] " + level + entry.getMessage() + trace);
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        });
        return logger;
    }
}
