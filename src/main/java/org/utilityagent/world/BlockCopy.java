package org.utilityagent.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bukkit.ChunkSnapshot;
import org.bukkit.World;
import org.bukkit.block.data.BlockData;

/** The blocks of a box. Add its chunks on the main thread, which is quick, and read it on any. */
public final class BlockCopy {
    /** One character for each block, 0x100 plus its place in the palette. Y varies fastest, then z, then x. */
    public record Grid(List<Integer> box, List<String> palette, String cells) {}

    private static final char UNKNOWN = 0x100;
    private static final char AIR = 0x101;

    private final Box box;
    private final int floor;
    private final boolean withLight;
    private final Map<Long, ChunkSnapshot> chunks = new HashMap<>();

    /** The box is cut to the world's height. Blocks of chunks that are not added are unknown. */
    public BlockCopy(World world, Box wanted, boolean withLight) {
        this.withLight = withLight;
        floor = world.getMinHeight();
        int top = Math.min(wanted.y2(), world.getMaxHeight() - 1);
        box = new Box(wanted.x1(), Math.max(wanted.y1(), floor), wanted.z1(), wanted.x2(), top, wanted.z2());
    }

    /** All in one tick, so only for a small box. */
    static BlockCopy of(World world, Box box) {
        BlockCopy copy = new BlockCopy(world, box, false);
        for (Box.ChunkPosition at : box.chunks()) {
            copy.add(world, at);
        }
        return copy;
    }

    /** Returns whether the chunk was loaded. */
    public boolean add(World world, Box.ChunkPosition at) {
        boolean loaded = world.isChunkLoaded(at.x(), at.z());
        if (loaded) {
            chunks.put(at.key(), world.getChunkAt(at.x(), at.z()).getChunkSnapshot(false, false, false, withLight));
        }
        return loaded;
    }

    /** The other is a copy of the same box. */
    boolean isSameAs(BlockCopy other) {
        for (int x = box.x1(); x <= box.x2(); x++) {
            for (int z = box.z1(); z <= box.z2(); z++) {
                if (!isSameColumn(chunkAt(x, z), other.chunkAt(x, z), x & 15, z & 15)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isSameColumn(ChunkSnapshot one, ChunkSnapshot other, int x, int z) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        for (int y = box.y1(); y <= box.y2(); y++) {
            if (!one.getBlockData(x, y, z).equals(other.getBlockData(x, y, z))) {
                return false;
            }
        }
        return true;
    }

    public Grid toGrid() {
        List<String> palette = new ArrayList<>(List.of("unknown", "minecraft:air"));
        Map<BlockData, Character> codes = new HashMap<>();
        Function<BlockData, Character> newCode = block -> code(palette, block.getAsString());
        StringBuilder cells = new StringBuilder();
        for (int x = box.x1(); x <= box.x2(); x++) {
            for (int z = box.z1(); z <= box.z2(); z++) {
                ChunkSnapshot chunk = chunkAt(x, z);
                for (int y = box.y1(); y <= box.y2(); y++) {
                    if (chunk == null) {
                        cells.append(UNKNOWN);
                    } else if (chunk.isSectionEmpty((y - floor) >> 4)) {
                        cells.append(AIR);
                    } else {
                        cells.append((char) codes.computeIfAbsent(chunk.getBlockData(x & 15, y, z & 15), newCode));
                    }
                }
            }
        }
        return new Grid(box.corners(), palette, cells.toString());
    }

    /** In the order of the grid's cells: 1 where any block light reaches, and 0 where a monster could spawn. */
    public String light() {
        StringBuilder cells = new StringBuilder();
        for (int x = box.x1(); x <= box.x2(); x++) {
            for (int z = box.z1(); z <= box.z2(); z++) {
                ChunkSnapshot chunk = chunkAt(x, z);
                for (int y = box.y1(); y <= box.y2(); y++) {
                    cells.append(chunk != null && chunk.getBlockEmittedLight(x & 15, y, z & 15) > 0 ? '1' : '0');
                }
            }
        }
        return cells.toString();
    }

    private ChunkSnapshot chunkAt(int x, int z) {
        return chunks.get(new Box.ChunkPosition(x >> 4, z >> 4).key());
    }

    private static char code(List<String> palette, String state) {
        if (!palette.contains(state)) {
            palette.add(state);
        }
        return (char) (UNKNOWN + palette.indexOf(state));
    }
}
