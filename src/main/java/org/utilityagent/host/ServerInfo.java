package org.utilityagent.host;

import java.util.ArrayList;
import java.util.List;
import org.bukkit.Location;
import org.bukkit.Server;
import org.bukkit.World;

/** The server at one moment. */
record ServerInfo(String version, String server, String platform, int online, boolean paused, List<WorldInfo> worlds) {
    record WorldInfo(String id, String name, String key, boolean fixedTime, List<Double> spawn) {}

    static ServerInfo of(Server server) {
        List<WorldInfo> worlds = new ArrayList<>();
        for (World world : server.getWorlds()) {
            Location spawn = world.getSpawnLocation();
            worlds.add(new WorldInfo(
                    world.getUID().toString(),
                    world.getName(),
                    world.getKey().toString(),
                    world.isFixedTime(),
                    List.of(spawn.getX(), spawn.getY(), spawn.getZ())));
        }
        return new ServerInfo(
                server.getMinecraftVersion(),
                server.getName() + " " + server.getVersion(),
                "Java " + System.getProperty("java.version") + " on " + System.getProperty("os.name"),
                server.getOnlinePlayers().size(),
                server.isPaused(),
                worlds);
    }
}
