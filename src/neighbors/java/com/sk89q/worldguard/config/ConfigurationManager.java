package com.sk89q.worldguard.config;

import com.sk89q.worldedit.world.World;

public abstract class ConfigurationManager {
    public abstract WorldConfiguration get(World world);
}
