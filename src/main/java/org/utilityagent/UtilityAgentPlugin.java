package org.utilityagent;

import org.bukkit.plugin.java.JavaPlugin;
import org.utilityagent.api.Host;
import org.utilityagent.host.PaperHost;

/** Starts the host, and the embedded Jython that attaches the agent to it. */
public final class UtilityAgentPlugin extends JavaPlugin {
    private PaperHost host;

    @Override
    public void onEnable() {
        saveDefaultConfig();
        host = new PaperHost(this);
        getCommand("utilityagent").setExecutor(new RootCommand(host));
        host.boot(() -> EmbeddedJython.start(this, host));
    }

    @Override
    public void onDisable() {
        if (host != null) {
            host.shutDown();
        }
    }

    /** Where an agent in another Jython, such as PySpigot's, attaches. */
    public Host host() {
        return host;
    }
}
