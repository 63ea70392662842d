package com.sk89q.worldguard;

import com.sk89q.worldguard.internal.platform.WorldGuardPlatform;
import com.sk89q.worldguard.protection.flags.Flag;
import com.sk89q.worldguard.protection.flags.registry.FlagRegistry;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

public final class WorldGuard {
    private static final WorldGuard INSTANCE = new WorldGuard();

    private final Map<String, Flag<?>> flags = new ConcurrentHashMap<>();
    private volatile WorldGuardPlatform platform;

    private WorldGuard() {}

    public static WorldGuard getInstance() {
        return INSTANCE;
    }

    public void standInEnable(WorldGuardPlatform enabled) {
        platform = enabled;
    }

    public WorldGuardPlatform getPlatform() {
        return Objects.requireNonNull(platform, "not enabled");
    }

    public FlagRegistry getFlagRegistry() {
        return new FlagRegistry() {
            @Override
            public void register(Flag<?> flag) {
                if (platform != null || flags.putIfAbsent(flag.getName(), flag) != null) {
                    throw new IllegalStateException("too late for a new flag, or its name is taken");
                }
            }

            @Override
            public Flag<?> get(String name) {
                return flags.get(name);
            }
        };
    }
}
