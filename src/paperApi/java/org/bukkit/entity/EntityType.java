package org.bukkit.entity;

import org.bukkit.NamespacedKey;

public enum EntityType {
    UNKNOWN;

    public native NamespacedKey getKey();
}
