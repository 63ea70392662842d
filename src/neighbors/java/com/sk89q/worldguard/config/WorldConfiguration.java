package com.sk89q.worldguard.config;

public abstract class WorldConfiguration {
    public boolean useRegions = true;
}
