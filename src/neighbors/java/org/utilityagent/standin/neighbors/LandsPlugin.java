package org.utilityagent.standin.neighbors;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import me.angeschossen.lands.api.LandsIntegration;
import me.angeschossen.lands.api.land.Land;
import org.bukkit.World;
import org.bukkit.plugin.java.JavaPlugin;

/** Its data loads some time after it is enabled, which here is when it is told to. Until then nothing is claimed. */
public final class LandsPlugin extends JavaPlugin implements LandsIntegration {
    private final Map<String, Land> chunks = new ConcurrentHashMap<>();
    private final List<Runnable> waiting = new ArrayList<>();
    private volatile boolean hasLoaded;

    @Override
    public void onEnable() {
        Console.answer(this, "lands", (verb, words) -> {
            switch (verb) {
                case "claim" -> {
                    String chunk = key(words.world(), words.number() >> 4, words.number() >> 4);
                    String name = "§a" + words.rest();
                    chunks.put(chunk, () -> name);
                }
                case "load" -> {
                    hasLoaded = true;
                    waiting.forEach(Runnable::run);
                }
                case "fail" -> setEnabled(false);
                default -> throw new IllegalArgumentException(verb);
            }
            return "done";
        });
    }

    @Override
    public void onLoad(Runnable whenLoaded) {
        waiting.add(whenLoaded);
    }

    @Override
    public Land getLandByUnloadedChunk(World world, int chunkX, int chunkZ) {
        return hasLoaded ? chunks.get(key(world, chunkX, chunkZ)) : null;
    }

    private static String key(World world, int chunkX, int chunkZ) {
        return world.getName() + " " + chunkX + " " + chunkZ;
    }
}
