package org.bukkit.plugin.java;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.logging.Logger;
import org.bukkit.Server;
import org.bukkit.command.PluginCommand;
import org.bukkit.plugin.Plugin;

/** The working version of the declared class. */
public abstract class JavaPlugin implements Plugin {
    private Server server;
    private Logger logger;
    private File folder;
    private Map<String, PluginCommand> commands;
    private volatile boolean enabled;

    public final void init(Server server, Logger logger, File folder, Map<String, PluginCommand> commands) {
        this.server = server;
        this.logger = logger;
        this.folder = folder;
        this.commands = commands;
    }

    /** As in Paper, the flag changes first, so a plugin is already disabled in its {@code onDisable}. */
    public final void setEnabled(boolean enabled) {
        this.enabled = enabled;
        if (enabled) {
            onEnable();
        } else {
            onDisable();
        }
    }

    public void onLoad() {}

    public void onEnable() {}

    public void onDisable() {}

    @Override
    public final boolean isEnabled() {
        return enabled;
    }

    @Override
    public final Server getServer() {
        return server;
    }

    @Override
    public Logger getLogger() {
        return logger;
    }

    @Override
    public final File getDataFolder() {
        return folder;
    }

    @Override
    public InputStream getResource(String name) {
        return getClass().getClassLoader().getResourceAsStream(name);
    }

    /** Null for a command that plugin.yml does not declare. */
    public PluginCommand getCommand(String name) {
        return commands.get(name);
    }

    public void saveDefaultConfig() {
        Path file = folder.toPath().resolve("config.yml");
        if (!Files.exists(file)) {
            try (InputStream bundled = getResource("config.yml")) {
                Files.createDirectories(folder.toPath());
                Files.copy(bundled, file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
