package org.utilityagent.world;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bukkit.ChunkSnapshot;
import org.bukkit.World;
import org.bukkit.block.data.BlockData;

/** The blocks of a box. Add its chunks on the main thread, which is quick, and read it on any. */
public final class BlockCopy {
    /** One character for each block, 0x100 plus its place in the palette. Y varies fastest, then z, then x. */
    public record Grid(List<Integer> box, List<String> palette, String cells) {}

    private static final class Palette {
        private final List<String> states = new ArrayList<>(List.of("unknown", "minecraft:air"));
        private final Map<BlockData, Character> codes = new HashMap<>();
        private BlockData last;
        private char lastCode;

        /** Most blocks are like the one below them. */
        char code(BlockData block) {
            if (!block.equals(last)) {
                Character known = codes.get(block);
                lastCode = known == null ? add(block) : known;
                last = block;
            }
            return lastCode;
        }

        private char add(BlockData block) {
            String state = block.getAsString();
            if (!states.contains(state)) {
                states.add(state);
            }
            char code = (char) (UNKNOWN + states.indexOf(state));
            codes.put(block, code);
            return code;
        }
    }

    private static final char UNKNOWN = 0x100;
    private static final char AIR = 0x101;

    private final Box box;
    private final int floor;
    private final boolean withLight;
    private final Map<Long, ChunkSnapshot> chunks = new HashMap<>();
    private volatile Grid grid;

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
        return toGrid().cells().equals(other.toGrid().cells())
                && toGrid().palette().equals(other.toGrid().palette());
    }

    /** Once all its chunks are added. It is worked out once, since a worker and then the main thread may both ask. */
    public Grid toGrid() {
        if (grid == null) {
            grid = read();
        }
        return grid;
    }

    private Grid read() {
        Palette palette = new Palette();
        char[] cells = new char[volume()];
        int start = 0;
        for (int x = box.x1(); x <= box.x2(); x++) {
            for (int z = box.z1(); z <= box.z2(); z++, start += height()) {
                readColumn(chunkAt(x, z), x & 15, z & 15, palette, cells, start);
            }
        }
        return new Grid(box.corners(), palette.states, new String(cells));
    }

    /** A method of its own, since the JVM compiles one that is often called far sooner than one long loop. */
    private void readColumn(ChunkSnapshot chunk, int x, int z, Palette palette, char[] cells, int start) {
        for (int y = box.y1(), top; y <= box.y2(); y = top + 1) {
            top = Math.min(y | 15, box.y2());
            int from = start + y - box.y1();
            if (chunk == null || chunk.isSectionEmpty((y - floor) >> 4)) {
                Arrays.fill(cells, from, from + top - y + 1, chunk == null ? UNKNOWN : AIR);
                continue;
            }
            for (int up = 0; up <= top - y; up++) {
                cells[from + up] = palette.code(chunk.getBlockData(x, y + up, z));
            }
        }
    }

    /** In the order of the grid's cells: 1 where any block light reaches, and 0 where a monster could spawn. */
    public String light() {
        byte[] cells = new byte[volume()];
        int start = 0;
        for (int x = box.x1(); x <= box.x2(); x++) {
            for (int z = box.z1(); z <= box.z2(); z++, start += height()) {
                readLight(chunkAt(x, z), x & 15, z & 15, cells, start);
            }
        }
        return new String(cells, StandardCharsets.ISO_8859_1);
    }

    private void readLight(ChunkSnapshot chunk, int x, int z, byte[] cells, int start) {
        for (int y = box.y1(), top = box.y2(), index = start; y <= top; y++) {
            cells[index++] = (byte) (chunk != null && chunk.getBlockEmittedLight(x, y, z) > 0 ? '1' : '0');
        }
    }

    /** A box that is wholly above or below the world has none. */
    private int height() {
        return Math.max(0, box.y2() - box.y1() + 1);
    }

    private int volume() {
        return (box.x2() - box.x1() + 1) * (box.z2() - box.z1() + 1) * height();
    }

    private ChunkSnapshot chunkAt(int x, int z) {
        return chunks.get(new Box.ChunkPosition(x >> 4, z >> 4).key());
    }
}
