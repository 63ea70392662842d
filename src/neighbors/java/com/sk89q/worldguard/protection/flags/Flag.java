package com.sk89q.worldguard.protection.flags;

public abstract class Flag<T> {
    private final String name;

    protected Flag(String name) {
        this.name = name;
    }

    public final String getName() {
        return name;
    }
}
