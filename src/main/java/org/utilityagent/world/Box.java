package org.utilityagent.world;

import java.util.ArrayList;
import java.util.List;
import org.bukkit.Location;
import org.bukkit.util.BoundingBox;

/** A box of blocks, with both corners included. */
public record Box(int x1, int y1, int z1, int x2, int y2, int z2) {
    public record ChunkPosition(int x, int z) {
        /** For maps. A record's own hashCode takes many milliseconds the first time that it is called. */
        long key() {
            return ((long) x << 32) + z;
        }
    }

    public static Box of(int[] corners) {
        return new Box(corners[0], corners[1], corners[2], corners[3], corners[4], corners[5]);
    }

    static Box of(List<Integer> corners) {
        return new Box(corners.get(0), corners.get(1), corners.get(2), corners.get(3), corners.get(4), corners.get(5));
    }

    static Box at(Location place) {
        int x = (int) Math.floor(place.getX());
        int y = (int) Math.floor(place.getY());
        int z = (int) Math.floor(place.getZ());
        return new Box(x, y, z, x, y, z);
    }

    Box widened(int by) {
        return new Box(x1 - by, y1, z1 - by, x2 + by, y2, z2 + by);
    }

    List<Integer> corners() {
        return List.of(x1, y1, z1, x2, y2, z2);
    }

    public boolean contains(double x, double y, double z) {
        return x >= x1 && x < x2 + 1 && y >= y1 && y < y2 + 1 && z >= z1 && z < z2 + 1;
    }

    BoundingBox bounds(int margin) {
        return new BoundingBox(
                x1 - margin, y1 - margin, z1 - margin, x2 + 1 + margin, y2 + 1 + margin, z2 + 1 + margin);
    }

    List<ChunkPosition> chunks() {
        List<ChunkPosition> chunks = new ArrayList<>();
        for (int x = x1 >> 4; x <= x2 >> 4; x++) {
            for (int z = z1 >> 4; z <= z2 >> 4; z++) {
                chunks.add(new ChunkPosition(x, z));
            }
        }
        return chunks;
    }
}
