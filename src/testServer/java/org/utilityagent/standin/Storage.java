package org.utilityagent.standin;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.bukkit.Location;
import org.bukkit.UnsafeValues;
import org.bukkit.World;
import org.bukkit.block.structure.Mirror;
import org.bukkit.block.structure.StructureRotation;
import org.bukkit.entity.Entity;
import org.bukkit.structure.Structure;
import org.bukkit.structure.StructureManager;
import org.bukkit.util.BlockVector;

/** Paper's two ways of turning part of the world into bytes. The bytes are the sandbox's own, and opaque to a plugin. */
final class Storage implements StructureManager, UnsafeValues {
    private final Sandbox sandbox;
    private final Worlds worlds;
    private final String version;

    Storage(Sandbox sandbox, Worlds worlds, String version) {
        this.version = version;
        this.sandbox = sandbox;
        this.worlds = worlds;
    }

    @Override
    public byte[] serializeEntity(Entity entity) {
        JsonElement saved = sandboxAt(entity.getLocation()).ask("save_entity", entity.getUniqueId());
        if (saved.isJsonNull() || entity.isDead()) {
            throw new IllegalArgumentException("Cannot serialize " + entity);
        }
        return saved.getAsString().getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public Entity deserializeEntity(byte[] data, World into, boolean keepId) {
        StandInWorld world = worlds.of(into);
        JsonElement entity = world.sandbox.ask("load_entity", new String(data, StandardCharsets.UTF_8), keepId);
        if (entity.isJsonNull()) {
            throw new IllegalArgumentException("An ID was not found for the data. Did you downgrade?");
        }
        return StandInEntity.of(world.sandbox, world, entity.getAsJsonObject());
    }

    @Override
    public Structure createStructure() {
        return sandbox.meter.server(Structure.class, new OneBlock(""));
    }

    @Override
    public Structure loadStructure(InputStream input) throws IOException {
        String withoutVersion = new String(input.readAllBytes(), StandardCharsets.UTF_8).replaceFirst("\n.*", "");
        return sandbox.meter.server(Structure.class, new OneBlock(withoutVersion));
    }

    @Override
    public void saveStructure(OutputStream output, Structure structure) throws IOException {
        output.write((structure + "\n" + version).getBytes(StandardCharsets.UTF_8));
    }

    private Sandbox sandboxAt(Location place) {
        return worlds.of(place.getWorld()).sandbox;
    }

    private final class OneBlock implements Structure {
        private String saved;

        OneBlock(String saved) {
            this.saved = saved;
        }

        @Override
        public String toString() {
            return saved;
        }

        @Override
        public void fill(Location origin, BlockVector size, boolean entities) {
            if (entities || size.getBlockX() * size.getBlockY() * size.getBlockZ() != 1) {
                throw new UnsupportedOperationException("The stand-in saves structures of one block, without entities");
            }
            saved = sandboxAt(origin)
                    .ask("save_block", StandInEntity.point(origin))
                    .getAsString();
        }

        @Override
        public void place(
                Location origin,
                boolean entities,
                StructureRotation rotation,
                Mirror mirror,
                int palette,
                float integrity,
                Random random) {
            sandboxAt(origin).ask("load_block", StandInEntity.point(origin), saved);
        }
    }
}
