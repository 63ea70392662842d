package org.bukkit;

public interface ServerTickManager {
    boolean isSprinting();

    boolean requestGameToSprint(int ticks);

    boolean stopSprinting();
}
