package org.bukkit;

public enum GameMode {
    SURVIVAL,
    SPECTATOR
}
