package org.utilityagent.standin;

import com.google.gson.JsonElement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bukkit.World;
import org.bukkit.event.world.WorldLoadEvent;
import org.bukkit.event.world.WorldUnloadEvent;

/** The worlds that are loaded. As in Paper, one that comes back is a new object, with no chunk and no ticket. */
final class Worlds {
    private final Sandbox sandbox;
    private final Events events;
    private final Permissions permissions;
    private final Map<String, StandInWorld> loaded = new LinkedHashMap<>();

    Worlds(Sandbox sandbox, Events events, Permissions permissions) {
        this.sandbox = sandbox;
        this.events = events;
        this.permissions = permissions;
    }

    /** The first is the main world. */
    List<StandInWorld> all() {
        return List.copyOf(loaded.values());
    }

    StandInWorld of(World api) {
        return named(api.getName());
    }

    StandInWorld named(String name) {
        return loaded.get(name);
    }

    /** Loads and unloads until these are the worlds. */
    void keep(JsonElement names) {
        List<String> wanted = names.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
        for (StandInWorld world : all()) {
            if (!wanted.contains(world.getName())) {
                events.call(new WorldUnloadEvent(world.api()), false);
                loaded.remove(world.getName()).unload();
            }
        }
        for (String name : wanted) {
            if (!loaded.containsKey(name)) {
                loaded.put(name, new StandInWorld(new Sandbox(sandbox, name), name, permissions, this));
                events.call(new WorldLoadEvent(loaded.get(name).api()), false);
            }
        }
    }
}
