package org.bukkit.event.player;

import org.bukkit.entity.Player;

public abstract class PlayerEvent {
    private Player player;

    PlayerEvent() {}

    public final Player getPlayer() {
        return player;
    }
}
