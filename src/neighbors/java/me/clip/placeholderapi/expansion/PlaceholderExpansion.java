package me.clip.placeholderapi.expansion;

import me.clip.placeholderapi.PlaceholderAPI;
import me.clip.placeholderapi.PlaceholderHook;
import org.utilityagent.standin.neighbors.Console;

public abstract class PlaceholderExpansion extends PlaceholderHook {
    public abstract String getIdentifier();

    public abstract String getAuthor();

    public abstract String getVersion();

    public boolean persist() {
        return false;
    }

    public boolean register() {
        Console.requireMainThread(); // It fires an event.
        PlaceholderAPI.standInExpansions.put(getIdentifier(), this);
        return true;
    }

    public final boolean unregister() {
        return PlaceholderAPI.standInExpansions.remove(getIdentifier()) != null;
    }
}
