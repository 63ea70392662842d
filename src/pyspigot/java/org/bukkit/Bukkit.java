package org.bukkit;

import org.bukkit.plugin.PluginManager;

/** How a script reaches the server. No Java of ours uses it, so the stand-in has none. */
public final class Bukkit {
    private static Server server;

    private Bukkit() {}

    public static void setServer(Server running) {
        server = running;
    }

    public static PluginManager getPluginManager() {
        return server.getPluginManager();
    }
}
