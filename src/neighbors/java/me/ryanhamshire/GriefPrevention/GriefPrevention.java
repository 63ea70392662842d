package me.ryanhamshire.GriefPrevention;

import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.plugin.java.JavaPlugin;
import org.utilityagent.standin.neighbors.Console;

public class GriefPrevention extends JavaPlugin {
    public static GriefPrevention instance;

    public DataStore dataStore;

    @Override
    public void onEnable() {
        instance = this;
        dataStore = new DataStore() {};
        Console.answer(this, "gp", (verb, words) -> {
            switch (verb) {
                case "claim" -> {
                    World world = words.world();
                    dataStore.add(new Claim(words.number(), corner(world, words), corner(world, words)));
                }
                case "fail" -> setEnabled(false); // As it does when its database cannot be reached.
                default -> throw new IllegalArgumentException(verb);
            }
            return "done";
        });
    }

    public boolean claimsEnabledForWorld(World world) {
        return true;
    }

    /** Like Paper's, one whose world is not loaded throws when it is asked for it. */
    private static Location corner(World world, Console.Words words) {
        return new Location(world, words.number(), 59, words.number()) {
            @Override
            public World getWorld() {
                if (world == null) {
                    throw new IllegalArgumentException("World unloaded");
                }
                return world;
            }
        };
    }
}
