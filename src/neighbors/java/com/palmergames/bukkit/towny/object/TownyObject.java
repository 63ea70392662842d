package com.palmergames.bukkit.towny.object;

public abstract class TownyObject {
    private final String name;

    TownyObject(String name) {
        this.name = name;
    }

    public String getName() {
        return name;
    }
}
