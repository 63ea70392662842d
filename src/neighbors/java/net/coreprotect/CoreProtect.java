package net.coreprotect;

import java.util.stream.Collectors;
import org.bukkit.plugin.java.JavaPlugin;
import org.utilityagent.standin.neighbors.Console;

public final class CoreProtect extends JavaPlugin {
    private final CoreProtectAPI api = new CoreProtectAPI();

    @Override
    public void onEnable() {
        Console.answer(this, "co", (verb, words) -> {
            switch (verb) {
                case "lookup" -> {
                    return api.rows.stream().map(row -> String.join(" ", row)).collect(Collectors.joining(";"));
                }
                case "off", "on" -> api.isOn = verb.equals("on");
                case "fail" -> api.losesRows = true; // As when the user is on its blacklist.
                default -> throw new IllegalArgumentException(verb);
            }
            return "done";
        });
    }

    public CoreProtectAPI getAPI() {
        return api;
    }
}
