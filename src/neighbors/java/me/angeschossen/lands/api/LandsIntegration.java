package me.angeschossen.lands.api;

import me.angeschossen.lands.api.land.Land;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;

public interface LandsIntegration {
    static LandsIntegration of(Plugin plugin) {
        return (LandsIntegration) plugin.getServer().getPluginManager().getPlugin("Lands");
    }

    void onLoad(Runnable whenLoaded);

    Land getLandByUnloadedChunk(World world, int chunkX, int chunkZ);
}
