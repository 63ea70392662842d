package org.bukkit;

import java.util.Collection;
import java.util.function.Predicate;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;

public interface Chunk {
    ChunkSnapshot getChunkSnapshot(boolean maxBlockY, boolean biome, boolean biomeTempRain, boolean light);

    LoadLevel getLoadLevel();

    Collection<BlockState> getTileEntities(Predicate<? super Block> wanted, boolean copies);

    enum LoadLevel {
        INACCESSIBLE,
        BORDER,
        TICKING,
        ENTITY_TICKING,
        UNLOADED
    }
}
