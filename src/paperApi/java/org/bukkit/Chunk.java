package org.bukkit;

import org.bukkit.block.BlockState;

public interface Chunk {
    ChunkSnapshot getChunkSnapshot(boolean maxBlockY, boolean biome, boolean biomeTempRain, boolean light);

    LoadLevel getLoadLevel();

    BlockState[] getTileEntities(boolean copies);

    enum LoadLevel {
        INACCESSIBLE,
        BORDER,
        TICKING,
        ENTITY_TICKING,
        UNLOADED
    }
}
