package org.utilityagent.standin.neighbors;

import me.clip.placeholderapi.PlaceholderAPI;
import org.bukkit.plugin.java.JavaPlugin;

public final class PlaceholderPlugin extends JavaPlugin {
    @Override
    public void onEnable() {
        Console.answer(this, "papi", (verb, words) -> switch (verb) {
            case "parse" -> PlaceholderAPI.setPlaceholders(null, words.rest());
            case "reload" -> PlaceholderAPI.standInExpansions.values().removeIf(it -> !it.persist());
            case "fail" -> PlaceholderAPI.standInExpansions.remove("utilityagent") != null;
            default -> throw new IllegalArgumentException(verb);
        });
    }
}
