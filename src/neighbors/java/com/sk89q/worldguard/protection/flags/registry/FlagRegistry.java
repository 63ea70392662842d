package com.sk89q.worldguard.protection.flags.registry;

import com.sk89q.worldguard.protection.flags.Flag;

public interface FlagRegistry {
    void register(Flag<?> flag);

    Flag<?> get(String name);
}
