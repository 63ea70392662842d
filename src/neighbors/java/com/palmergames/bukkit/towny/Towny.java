package com.palmergames.bukkit.towny;

import com.palmergames.bukkit.towny.object.Town;
import org.bukkit.plugin.java.JavaPlugin;
import org.utilityagent.standin.neighbors.Console;

public class Towny extends JavaPlugin {
    @Override
    public void onEnable() {
        TownyAPI api = TownyAPI.getInstance();
        Console.answer(this, "towny", (verb, words) -> {
            switch (verb) {
                case "claim" ->
                    api.plots.put(
                            TownyAPI.plotAt(words.world(), words.number(), words.number()), new Town(words.word()));
                case "fail", "mend" -> api.isInSafeMode = verb.equals("fail");
                default -> throw new IllegalArgumentException(verb);
            }
            return "done";
        });
    }

    public boolean isError() {
        return TownyAPI.getInstance().isInSafeMode;
    }
}
