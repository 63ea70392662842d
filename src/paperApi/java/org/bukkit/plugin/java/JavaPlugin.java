package org.bukkit.plugin.java;

import java.io.File;
import java.io.InputStream;
import java.util.logging.Logger;
import org.bukkit.Server;
import org.bukkit.command.PluginCommand;
import org.bukkit.plugin.Plugin;

public abstract class JavaPlugin implements Plugin {
    public native void onLoad();

    public native void onEnable();

    public native void onDisable();

    @Override
    public final native Server getServer();

    @Override
    public native Logger getLogger();

    @Override
    public final native File getDataFolder();

    @Override
    public native InputStream getResource(String name);

    @Override
    public final native boolean isEnabled();

    public native PluginCommand getCommand(String name);

    public native void saveDefaultConfig();
}
