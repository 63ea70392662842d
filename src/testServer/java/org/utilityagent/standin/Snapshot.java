package org.utilityagent.standin;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import org.bukkit.ChunkSnapshot;
import org.bukkit.block.BlockState;
import org.bukkit.block.data.BlockData;

/** A copy of a chunk's blocks that any thread may read. */
final class Snapshot implements ChunkSnapshot {
    record State(String text) implements BlockData {
        @Override
        public BlockState createBlockState() {
            return new LooseState(this);
        }

        @Override
        public String getAsString() {
            return text;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof State state && text.equals(state.text);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }
    }

    private final long revision;
    private final int minY;
    private final List<State> palette;
    /** For each section, two bytes for a block, with y varying fastest. Nothing for a section of air. */
    private final List<ByteBuffer> sections;

    /** For each section, a byte for a block. Nothing for a dark section, and null if light was not asked for. */
    private final List<ByteBuffer> light;

    Snapshot(JsonObject chunk, int minY) {
        this.minY = minY;
        revision = chunk.get("revision").getAsLong();
        palette = chunk.getAsJsonArray("palette").asList().stream()
                .map(state -> new State(state.getAsString()))
                .toList();
        sections = decode(chunk.get("sections"));
        light = chunk.has("light") ? decode(chunk.get("light")) : null;
    }

    private static List<ByteBuffer> decode(JsonElement sections) {
        return sections.getAsJsonArray().asList().stream()
                .map(cells -> ByteBuffer.wrap(Base64.getDecoder().decode(cells.getAsString())))
                .toList();
    }

    long revision() {
        return revision;
    }

    @Override
    public BlockData getBlockData(int x, int y, int z) {
        ByteBuffer section = sections.get(sectionOf(x, y, z));
        return palette.get(section.capacity() == 0 ? 0 : section.getChar(2 * (x << 8 | z << 4 | (y & 15))));
    }

    @Override
    public int getBlockEmittedLight(int x, int y, int z) {
        if (light == null) {
            throw new IllegalStateException("ChunkSnapshot created without light data");
        }
        ByteBuffer section = light.get(sectionOf(x, y, z));
        return section.capacity() == 0 ? 0 : section.get(x << 8 | z << 4 | (y & 15));
    }

    private int sectionOf(int x, int y, int z) {
        if (x < 0 || x > 15 || z < 0 || z > 15 || y < minY || y >= minY + 16 * sections.size()) {
            throw new IllegalArgumentException("Out of range: " + x + ", " + y + ", " + z);
        }
        return (y - minY) >> 4;
    }

    @Override
    public boolean isSectionEmpty(int index) {
        return sections.get(index).capacity() == 0;
    }
}
