package org.bukkit.block;

public interface BlockState {
    int getX();

    int getY();

    int getZ();
}
