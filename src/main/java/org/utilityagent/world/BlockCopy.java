package org.utilityagent.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bukkit.ChunkSnapshot;
import org.bukkit.World;
import org.bukkit.block.data.BlockData;

/** The blocks of a box. Make it on the main thread, which is quick, and read it on any. */
public final class BlockCopy {
    /** One character for each block, 0x100 plus its place in the palette. Y varies fastest, then z, then x. */
    public record Grid(List<Integer> box, List<String> palette, String cells) {}

    private static final char UNKNOWN = 0x100;
    private static final char AIR = 0x101;

    private final Box box;
    private final int floor;
    private final Map<Box.ChunkPosition, ChunkSnapshot> chunks = new HashMap<>();

    /** The box is cut to the world's height. Blocks of chunks that are not loaded are unknown. */
    public BlockCopy(World world, Box wanted) {
        floor = world.getMinHeight();
        int top = Math.min(wanted.y2(), world.getMaxHeight() - 1);
        box = new Box(wanted.x1(), Math.max(wanted.y1(), floor), wanted.z1(), wanted.x2(), top, wanted.z2());
        for (Box.ChunkPosition at : box.chunks()) {
            if (world.isChunkLoaded(at.x(), at.z())) {
                chunks.put(at, world.getChunkAt(at.x(), at.z()).getChunkSnapshot(false, false, false, false));
            }
        }
    }

    public Grid toGrid() {
        List<String> palette = new ArrayList<>(List.of("unknown", "minecraft:air"));
        Map<BlockData, Character> codes = new HashMap<>();
        StringBuilder cells = new StringBuilder();
        for (int x = box.x1(); x <= box.x2(); x++) {
            for (int z = box.z1(); z <= box.z2(); z++) {
                ChunkSnapshot chunk = chunks.get(new Box.ChunkPosition(x >> 4, z >> 4));
                for (int y = box.y1(); y <= box.y2(); y++) {
                    if (chunk == null) {
                        cells.append(UNKNOWN);
                    } else if (chunk.isSectionEmpty((y - floor) >> 4)) {
                        cells.append(AIR);
                    } else {
                        BlockData block = chunk.getBlockData(x & 15, y, z & 15);
                        cells.append(codes.computeIfAbsent(block, unused -> code(palette, block.getAsString())));
                    }
                }
            }
        }
        return new Grid(box.corners(), palette, cells.toString());
    }

    private static char code(List<String> palette, String state) {
        if (!palette.contains(state)) {
            palette.add(state);
        }
        return (char) (UNKNOWN + palette.indexOf(state));
    }
}
