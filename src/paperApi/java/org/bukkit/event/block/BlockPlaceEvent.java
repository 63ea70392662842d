package org.bukkit.event.block;

public class BlockPlaceEvent extends BlockEvent {
    BlockPlaceEvent() {}
}
