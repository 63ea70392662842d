package org.utilityagent.world;

import java.util.List;
import org.bukkit.ChunkSnapshot;
import org.bukkit.World;
import org.bukkit.block.data.BlockData;
import org.bukkit.entity.Entity;

/**
 * What the self-test may leave in its space, which lies in one chunk. Sweeping needs no Python, no command and no later
 * tick, so it also works while the server stops.
 *
 * @param marker the block in the box's lowest corner. Without it, what has no tag is somebody else's
 * @param blocks the ids of the blocks to remove
 * @param kinds those of the entities to remove
 * @param tag the scoreboard tag of those to remove in any case, since the game saves them apart from the blocks
 */
public record Litter(String marker, List<String> blocks, List<String> kinds, String tag) {
    /** Returns how many blocks and entities it removed. */
    public int sweep(Region region) {
        World world = region.world();
        Box box = region.box();
        if (!world.isChunkLoaded(box.x1() >> 4, box.z1() >> 4)) {
            return 0;
        }
        ChunkSnapshot chunk =
                world.getChunkAt(box.x1() >> 4, box.z1() >> 4).getChunkSnapshot(false, false, false, false);
        boolean marked =
                id(chunk.getBlockData(box.x1() & 15, box.y1(), box.z1() & 15)).equals(marker);
        int removed = marked ? sweepBlocks(region, chunk) : 0;
        // After the blocks, because a chest may spill as it goes.
        for (Entity entity : world.getNearbyEntities(box.bounds(1))) {
            if ((marked && kinds.contains(EntityInfo.kind(entity)))
                    || entity.getScoreboardTags().contains(tag)) {
                entity.remove();
                removed++;
            }
        }
        return removed;
    }

    private int sweepBlocks(Region region, ChunkSnapshot chunk) {
        BlockData air = region.server().createBlockData("air");
        Box box = region.box();
        int removed = 0;
        for (int y = box.y2(); y >= box.y1(); y--) {
            for (int x = box.x1(); x <= box.x2(); x++) {
                for (int z = box.z1(); z <= box.z2(); z++) {
                    BlockData block = chunk.getBlockData(x & 15, y, z & 15);
                    if (!block.equals(air) && blocks.contains(id(block))) {
                        region.world().getBlockAt(x, y, z).setBlockData(air, false);
                        removed++;
                    }
                }
            }
        }
        return removed;
    }

    private static String id(BlockData block) {
        String state = block.getAsString();
        int properties = state.indexOf('[');
        return state.substring(state.indexOf(':') + 1, properties < 0 ? state.length() : properties);
    }
}
