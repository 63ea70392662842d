package org.bukkit.event.block;

public class BlockBreakEvent extends BlockEvent {
    BlockBreakEvent() {}
}
