package org.bukkit;

public interface OfflinePlayer {
    boolean isOp();

    boolean isBanned();
}
