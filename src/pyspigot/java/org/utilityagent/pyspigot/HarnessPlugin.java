package org.utilityagent.pyspigot;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import org.bukkit.Bukkit;
import org.bukkit.command.CommandExecutor;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.java.JavaPlugin;

/**
 * Stands in for PySpigot, whose Jython and own code live in a parent-first loader below the plugin's. Here their jars are
 * in the plugin's folder.
 */
public final class HarnessPlugin extends JavaPlugin {
    @Override
    public void onEnable() {
        Bukkit.setServer(getServer());
        try {
            URL[] jars = {jar("projects.jar"), jar("jython-standalone.jar")};
            CommandExecutor projects = new URLClassLoader(jars, getClass().getClassLoader())
                    .loadClass("org.utilityagent.pyspigot.inner.Projects")
                    .asSubclass(CommandExecutor.class)
                    .getConstructor(Plugin.class)
                    .newInstance(this);
            getCommand("pyspigot").setExecutor(projects);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private URL jar(String name) throws IOException {
        return new File(getDataFolder(), name).toURI().toURL();
    }
}
