package org.utilityagent.pyspigot.inner;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.bukkit.command.Command;
import org.bukkit.command.CommandExecutor;
import org.bukkit.command.CommandSender;
import org.bukkit.plugin.Plugin;
import org.python.core.PyString;
import org.python.core.PySystemState;

/** {@code /pyspigot load NAME RELEASE} and {@code /pyspigot unload NAME}. As in PySpigot, both run on the main thread. */
public final class Projects implements CommandExecutor {
    private final Plugin plugin;
    private final ClassLoader javaLibs = new URLClassLoader(new URL[0], Projects.class.getClassLoader());
    private final Map<String, Project> loaded = new HashMap<>();

    public Projects(Plugin plugin) {
        this.plugin = plugin;
    }

    @Override
    public boolean onCommand(CommandSender sender, Command command, String label, String[] words) {
        String name = words[1];
        if (words[0].equals("unload")) {
            loaded.remove(name).unload();
            sender.sendMessage("Unloaded " + name);
            return true;
        }
        Path folder = plugin.getDataFolder().toPath().resolve("projects").resolve(name);
        Project project = new Project(folder, newState(folder), words[2].equals("snapshot"), plugin.getLogger());
        if (project.load()) {
            loaded.put(name, project);
        }
        sender.sendMessage((loaded.containsKey(name) ? "Loaded " : "Could not load ") + name);
        return true;
    }

    private PySystemState newState(Path project) {
        Properties options = new Properties();
        options.setProperty("python.cachedir.skip", "true");
        // Only the first call does anything.
        PySystemState.initialize(System.getProperties(), options, new String[] {""}, javaLibs);
        PySystemState state = new PySystemState();
        state.setClassLoader(javaLibs);
        state.path.append(new PyString(
                plugin.getDataFolder().toPath().resolve("python-libs").toString()));
        state.path.append(new PyString(project.toString()));
        return state;
    }
}
