package org.utilityagent.neighbors;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;
import org.utilityagent.world.Box;
import org.utilityagent.world.Region;

/** Those of the plugins that we know which are installed. Each must also be under softdepend, in plugin.yml. */
public final class Neighbors {
    private static final List<String> PROTECTING = List.of("WorldGuard", "GriefPrevention", "Towny", "Lands");

    /** One that could not be reached. It gives the reason whenever it is asked anything. */
    private record Unreachable(String why) implements Protection {
        @Override
        public List<Part> claimsIn(World world, Box box) {
            throw new IllegalStateException(why);
        }

        @Override
        public void check(World world, Box box) {
            throw new IllegalStateException(why);
        }
    }

    private final Plugin plugin;
    private final Map<String, Neighbor> installed = new LinkedHashMap<>();
    private final ClaimFinder claims = new ClaimFinder();
    private final EditLog edits;
    private final Placeholders placeholders;

    /** While plugins are loaded, and before any is enabled. */
    public static void onLoad(Plugin plugin) {
        try {
            if (plugin.getServer().getPluginManager().getPlugin("WorldGuard") != null) {
                WorldGuardRegions.registerFlag();
            }
        } catch (RuntimeException | LinkageError e) {
            plugin.getLogger().log(Level.WARNING, "WorldGuard did not take our region flag: " + inWords(e) + ".");
        }
    }

    public Neighbors(Plugin plugin) {
        this.plugin = plugin;
        for (String name : PROTECTING) {
            if (meet(name)) {
                claims.add(name, find(name), (Protection) installed.get(name));
            }
        }
        CoreProtectLog log =
                meet("CoreProtect") && isReached("CoreProtect") ? (CoreProtectLog) installed.get("CoreProtect") : null;
        edits = new EditLog(plugin.getLogger(), log);
        placeholders = meet("PlaceholderAPI") && isReached("PlaceholderAPI")
                ? (Placeholders) installed.get("PlaceholderAPI")
                : null;
        if (!installed.isEmpty()) {
            plugin.getLogger().info("Found " + String.join(", ", installed.keySet()) + ".");
        }
    }

    /** Returns whether it is installed. */
    private boolean meet(String name) {
        Plugin other = find(name);
        if (other != null) {
            try {
                requireEnabled(other);
                installed.put(name, connect(name, other));
            } catch (RuntimeException | LinkageError e) {
                plugin.getLogger().warning("Cannot work with " + name + ": " + inWords(e) + ".");
                installed.put(name, new Unreachable(inWords(e)));
            }
        }
        return other != null;
    }

    private Neighbor connect(String name, Plugin other) {
        return switch (name) {
            case "WorldGuard" -> new WorldGuardRegions();
            case "GriefPrevention" -> new GriefPreventionClaims();
            case "Towny" -> new TownyTowns(other);
            case "Lands" -> new LandsChunks(plugin);
            case "CoreProtect" -> new CoreProtectLog(other);
            case "PlaceholderAPI" -> Placeholders.registered();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private boolean isReached(String name) {
        return !(installed.get(name) instanceof Unreachable);
    }

    private Plugin find(String name) {
        return plugin.getServer().getPluginManager().getPlugin(name);
    }

    public List<String> names() {
        return List.copyOf(installed.keySet());
    }

    public ClaimFinder claims() {
        return claims;
    }

    public EditLog edits() {
        return edits;
    }

    public void publish(Map<String, String> values) {
        if (placeholders != null) {
            placeholders.publish(values);
        }
    }

    /** For the self-test, off the main thread. Returns what is wrong, or null. */
    public String check(String name, Region region, Slicer main) {
        World world = main.each(List.of(region), Region::world).get(0);
        try {
            requireEnabled(find(name));
            installed.get(name).check(world, region.box());
            return null;
        } catch (RuntimeException | LinkageError e) {
            return inWords(e);
        }
    }

    /** As our plugin is disabled, which is before any of them. PlaceholderAPI drops our expansion only if told. */
    public void close() {
        edits.tell(Integer.MAX_VALUE);
        if (placeholders != null) {
            placeholders.unregister();
        }
    }

    static void requireEnabled(Plugin other) {
        if (!other.isEnabled()) {
            throw new IllegalStateException("it is installed, but not enabled");
        }
    }

    static String inWords(Throwable fault) {
        if (fault instanceof LinkageError) {
            return "its API is not the one that this version of UtilityAgent knows (" + fault + ")";
        }
        return fault instanceof IllegalStateException && fault.getMessage() != null
                ? fault.getMessage()
                : fault.toString();
    }
}
