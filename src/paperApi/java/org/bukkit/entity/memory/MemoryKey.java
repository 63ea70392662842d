package org.bukkit.entity.memory;

import org.bukkit.Location;

public final class MemoryKey<T> {
    public static final MemoryKey<Location> HOME = new MemoryKey<>();
    public static final MemoryKey<Location> JOB_SITE = new MemoryKey<>();
    public static final MemoryKey<Location> MEETING_POINT = new MemoryKey<>();

    private MemoryKey() {}
}
