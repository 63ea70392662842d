package org.utilityagent.world;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.bukkit.Location;
import org.bukkit.Server;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.structure.Mirror;
import org.bukkit.block.structure.StructureRotation;
import org.bukkit.structure.Structure;
import org.bukkit.util.BlockVector;

/** Saves and restores what a block holds, such as a chest's items or a sign's text, as a structure of one block. */
public final class Contents {
    /** Notes the blocks in a box and accepts none, because Paper throws as it builds the state of a damaged one. */
    private record Finder(Box box, List<Block> found) implements Predicate<Block> {
        @Override
        public boolean test(Block block) {
            if (box.contains(block.getX(), block.getY(), block.getZ())) {
                found.add(block);
            }
            return false;
        }
    }

    private Contents() {}

    /** Maps "x y z" to the saved block, for each block in the box that holds data. */
    static Map<String, String> save(Region region, Box box) {
        World world = region.world();
        Finder finder = new Finder(box, new ArrayList<>());
        for (Box.ChunkPosition at : box.chunks()) {
            if (world.isChunkLoaded(at.x(), at.z())) {
                world.getChunkAt(at.x(), at.z()).getTileEntities(finder, false);
            }
        }
        Map<String, String> saved = new TreeMap<>();
        for (Block block : finder.found()) {
            Structure structure = region.server().getStructureManager().createStructure();
            Location place = new Location(world, block.getX(), block.getY(), block.getZ());
            structure.fill(place, new BlockVector(1, 1, 1), false);
            saved.put(block.getX() + " " + block.getY() + " " + block.getZ(), write(region.server(), structure));
        }
        return saved;
    }

    /** Each holds the version of the game that saved it, and reading it brings it up to date. */
    public static boolean areAlike(Server server, String one, String other) {
        try {
            return write(server, read(server, one)).equals(write(server, read(server, other)));
        } catch (IllegalArgumentException | UncheckedIOException unreadable) {
            return false;
        }
    }

    static void restore(Server server, Location place, String saved) {
        read(server, saved).place(place, false, StructureRotation.NONE, Mirror.NONE, 0, 1.0f, new Random());
    }

    private static String write(Server server, Structure structure) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            server.getStructureManager().saveStructure(bytes, structure);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private static Structure read(Server server, String saved) {
        try {
            return server.getStructureManager()
                    .loadStructure(new ByteArrayInputStream(Base64.getDecoder().decode(saved)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
