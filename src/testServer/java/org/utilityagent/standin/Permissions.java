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

    boolean has(String permission, boolean operator, Collection<String> granted) {
        JsonObject details = declared.getOrDefault(permission, new JsonObject());
        String usual = details.has("default") ? details.get("default").getAsString() : "op";
        return granted.contains(permission)
                || usual.equals("true")
                || (usual.equals("op") && operator)
                || declared.keySet().stream()
                        .anyMatch(parent -> isChild(parent, permission) && has(parent, operator, granted));
    }

    private boolean isChild(String parent, String permission) {
        JsonObject children = declared.get(parent).getAsJsonObject("children");
        return children != null
                && children.has(permission)
                && children.get(permission).getAsBoolean();
    }
}
