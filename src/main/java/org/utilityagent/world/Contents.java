package org.utilityagent.world;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.bukkit.Location;
import org.bukkit.Server;
import org.bukkit.World;
import org.bukkit.block.BlockState;
import org.bukkit.block.structure.Mirror;
import org.bukkit.block.structure.StructureRotation;
import org.bukkit.structure.Structure;
import org.bukkit.util.BlockVector;

/** Saves and restores what a block holds, such as a chest's items or a sign's text, as a structure of one block. */
public final class Contents {
    private Contents() {}

    /** Maps "x y z" to the saved block, for each block in the box that holds data. */
    static Map<String, String> save(Region region, Box box) {
        World world = region.world();
        Map<String, String> saved = new TreeMap<>();
        for (Box.ChunkPosition at : box.chunks()) {
            if (!world.isChunkLoaded(at.x(), at.z())) {
                continue;
            }
            for (BlockState block : world.getChunkAt(at.x(), at.z()).getTileEntities(false)) {
                if (box.contains(block.getX(), block.getY(), block.getZ())) {
                    Location place = new Location(world, block.getX(), block.getY(), block.getZ());
                    saved.put(block.getX() + " " + block.getY() + " " + block.getZ(), save(region.server(), place));
                }
            }
        }
        return saved;
    }

    private static String save(Server server, Location place) {
        Structure structure = server.getStructureManager().createStructure();
        structure.fill(place, new BlockVector(1, 1, 1), false);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            server.getStructureManager().saveStructure(bytes, structure);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    static void restore(Server server, Location place, String saved) {
        try {
            server.getStructureManager()
                    .loadStructure(new ByteArrayInputStream(Base64.getDecoder().decode(saved)))
                    .place(place, false, StructureRotation.NONE, Mirror.NONE, 0, 1.0f, new Random());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
