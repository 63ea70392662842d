package org.utilityagent.standin;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import org.bukkit.ChunkSnapshot;
import org.bukkit.block.data.BlockData;

/** A copy of a chunk's blocks that any thread may read. */
final class Snapshot implements ChunkSnapshot {
    record State(String text) implements BlockData {
        @Override
        public String getAsString() {
            return text;
        }
    }

    private final long revision;
    private final int minY;
    private final List<String> palette;
    /** For each section, two bytes for a block, with y varying fastest. Nothing for a section of air. */
    private final List<ByteBuffer> sections;

    Snapshot(JsonObject chunk, int minY) {
        this.minY = minY;
        revision = chunk.get("revision").getAsLong();
        palette = chunk.getAsJsonArray("palette").asList().stream()
                .map(JsonElement::getAsString)
                .toList();
        sections = chunk.getAsJsonArray("sections").asList().stream()
                .map(cells -> ByteBuffer.wrap(Base64.getDecoder().decode(cells.getAsString())))
                .toList();
    }

    long revision() {
        return revision;
    }

    @Override
    public BlockData getBlockData(int x, int y, int z) {
        if (x < 0 || x > 15 || z < 0 || z > 15 || y < minY || y >= minY + 16 * sections.size()) {
            throw new IllegalArgumentException("Out of range: " + x + ", " + y + ", " + z);
        }
        int section = (y - minY) >> 4;
        if (isSectionEmpty(section)) {
            return new State("minecraft:air");
        }
        return new State(palette.get(sections.get(section).getChar(2 * (x << 8 | z << 4 | (y & 15)))));
    }

    @Override
    public boolean isSectionEmpty(int index) {
        return sections.get(index).capacity() == 0;
    }
}
