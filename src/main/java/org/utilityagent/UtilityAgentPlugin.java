package org.utilityagent;

import java.util.function.Consumer;
import org.bukkit.command.CommandExecutor;
import org.bukkit.plugin.java.JavaPlugin;
import org.utilityagent.api.ServerHost;
import org.utilityagent.host.PaperServerHost;
import org.utilityagent.neighbors.Neighbors;

/** Starts the host, and lets one Python attach the agent to it: the embedded Jython, or PySpigot's. */
public final class UtilityAgentPlugin extends JavaPlugin {
    private static final String WAITING = "UtilityAgent is waiting for its PySpigot project, because config.yml says"
            + " runtime: pyspigot. Unzip UtilityAgent-PySpigot.zip into plugins/PySpigot/projects/, and type"
            + " /pyspigot load UtilityAgent. To do without PySpigot, set runtime: embedded and restart.";
    private static final String RELOADED = "UtilityAgent stays off until the server is restarted, because its Python"
            + " cannot be unloaded, and each reload of the plugin would leak memory. Nothing is lost, and villages carry"
            + " on after the restart. To apply new settings, use /utilityagent reload instead of the server's reload.";

    private PaperServerHost host;
    private PythonRuntime runtime;
    private boolean hasProject;

    @Override
    public void onLoad() {
        Neighbors.onLoad(this);
    }

    @Override
    public void onEnable() {
        saveDefaultConfig();
        runtime = PythonRuntime.chosenIn(getDataFolder().toPath().resolve("config.yml"));
        if (runtime == PythonRuntime.EMBEDDED && !EmbeddedJython.claim()) {
            getLogger().warning(RELOADED);
            answerCommandsWith(saying(RELOADED));
            return;
        }
        host = new PaperServerHost(this);
        if (runtime == PythonRuntime.EMBEDDED) {
            startAgent(attachTo -> EmbeddedJython.start(this, attachTo));
        } else {
            getLogger().info(WAITING);
            answerCommandsWith(saying(WAITING));
        }
    }

    @Override
    public void onDisable() {
        if (host != null) {
            host.shutDown();
        }
    }

    /**
     * For the PySpigot project, on the main thread. Returns null and later calls {@code attach} on another thread, or
     * else returns why the project must not run.
     */
    public String loadProject(String projectVersion, Consumer<ServerHost> attach) {
        String version = getClass().getPackage().getImplementationVersion();
        if (!isEnabled()) {
            return "The UtilityAgent plugin is not enabled. The server log says why.";
        }
        if (runtime == PythonRuntime.EMBEDDED) {
            return "UtilityAgent already runs in its own Jython. To use this project instead, set runtime: pyspigot in"
                    + " plugins/UtilityAgent/config.yml, mend any fault in that file, and restart.";
        }
        if (!projectVersion.equals(version)) {
            return "This project is version " + projectVersion + ", but UtilityAgent.jar is version " + version
                    + ". Install the jar and the zip of one release.";
        }
        if (hasProject) {
            return "Another copy of this project is already loaded. Keep one in plugins/PySpigot/projects/.";
        }
        hasProject = true;
        startAgent(attach);
        return null;
    }

    /** For the PySpigot project, on the main thread. Villages pause, and carry on when it is loaded again. */
    public void unloadProject() {
        hasProject = false;
        if (isEnabled()) {
            answerCommandsWith(saying(WAITING));
            // Detaching waits for the main thread. In this queue it also comes before the next load.
            host.boot(host::detach);
        }
    }

    private void startAgent(Consumer<ServerHost> attach) {
        answerCommandsWith(new RootCommand(host));
        host.boot(() -> attach.accept(host));
    }

    private void answerCommandsWith(CommandExecutor executor) {
        getCommand("utilityagent").setExecutor(executor);
    }

    private static CommandExecutor saying(String message) {
        return (sender, command, label, words) -> {
            sender.sendMessage(sender.hasPermission("utilityagent.notify") ? message : "UtilityAgent is not running.");
            return true;
        };
    }
}
