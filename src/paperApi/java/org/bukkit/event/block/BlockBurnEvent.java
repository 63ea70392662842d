package org.bukkit.event.block;

public class BlockBurnEvent extends BlockEvent {
    BlockBurnEvent() {}
}
