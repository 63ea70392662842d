package com.palmergames.bukkit.towny.object;

public class Town extends TownyObject {
    public Town(String name) {
        super(name);
    }
}
