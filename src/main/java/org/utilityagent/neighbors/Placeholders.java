package org.utilityagent.neighbors;

import java.util.Locale;
import java.util.Map;
import me.clip.placeholderapi.PlaceholderAPI;
import me.clip.placeholderapi.expansion.PlaceholderExpansion;
import org.bukkit.OfflinePlayer;
import org.bukkit.World;
import org.utilityagent.world.Box;

/** A scoreboard asks many times a second and on any thread, so the answers are those that the agent last gave. */
final class Placeholders extends PlaceholderExpansion implements Neighbor {
    private volatile Map<String, String> values = Map.of();

    static Placeholders registered() {
        Placeholders expansion = new Placeholders();
        if (!expansion.register()) {
            throw new IllegalStateException("it refused our placeholders");
        }
        return expansion;
    }

    void publish(Map<String, String> latest) {
        values = latest;
    }

    @Override
    public String onRequest(OfflinePlayer player, String name) {
        return name.equals("version") ? getVersion() : values.get(name.toLowerCase(Locale.ROOT));
    }

    @Override
    public void check(World world, Box box) {
        if (!getVersion().equals(PlaceholderAPI.setPlaceholders((OfflinePlayer) null, "%utilityagent_version%"))) {
            throw new IllegalStateException("it does not fill in %utilityagent_version%");
        }
    }

    @Override
    public String getIdentifier() {
        return "utilityagent";
    }

    @Override
    public String getAuthor() {
        return "UtilityAgent";
    }

    @Override
    public String getVersion() {
        return getClass().getPackage().getImplementationVersion();
    }

    /** Or {@code /papi reload} would drop it. */
    @Override
    public boolean persist() {
        return true;
    }
}
