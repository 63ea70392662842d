package org.utilityagent.standin;

import com.google.gson.JsonObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** What plugins declare, with Bukkit's rules for defaults and children. */
final class Permissions {
    private final Map<String, JsonObject> declared = new HashMap<>();

    void declare(JsonObject permissions) {
        permissions.asMap().forEach((name, details) -> declared.put(name, details.getAsJsonObject()));
    }

    /** What was set for a player comes in order, with a minus before a node that is denied. The last word wins. */
    boolean has(String permission, boolean operator, Collection<String> set) {
        Map<String, Boolean> values = new HashMap<>();
        declared.keySet().stream().filter(it -> isDefault(it, operator)).forEach(it -> put(values, it, true));
        set.forEach(it -> put(values, it.replaceFirst("^-", ""), !it.startsWith("-")));
        return values.getOrDefault(permission, isDefault(permission, operator));
    }

    private boolean isDefault(String permission, boolean operator) {
        JsonObject details = declared.getOrDefault(permission, new JsonObject());
        String usual = details.has("default") ? details.get("default").getAsString() : "op";
        return usual.equals("true") || (usual.equals("op") && operator);
    }

    /** The children of a node that is denied are inverted (PermissibleBase.calculateChildPermissions). */
    private void put(Map<String, Boolean> values, String permission, boolean value) {
        values.put(permission, value);
        if (declared.getOrDefault(permission, new JsonObject()).get("children") instanceof JsonObject children) {
            children.asMap().forEach((child, given) -> put(values, child, given.getAsBoolean() == value));
        }
    }
}
