package org.utilityagent.world;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.block.data.BlockData;
import org.bukkit.entity.Entity;
import org.bukkit.entity.ExperienceOrb;
import org.bukkit.entity.Item;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Villager;
import org.bukkit.entity.memory.MemoryKey;

/** The one place where the world is changed: capture a scope, and later edit it if it is still as captured. */
public final class Editor {
    /**
     * What a change depends on. Each box may be null.
     *
     * @param blocks the blocks that may change, directly or by a neighbor's update
     * @param contents the blocks whose contents may be lost
     * @param room where it matters who is standing
     * @param targets the ids of the entities that may change
     * @param keepDrops whether items that appear are wanted. Otherwise they are removed, so undo cannot double them
     */
    public record Scope(
            List<Integer> blocks,
            List<Integer> contents,
            List<Integer> room,
            List<String> targets,
            boolean keepDrops) {}

    /** One step. The kind says which of the other fields it uses. */
    public record Edit(String kind, String text, String entity, List<Double> position, String saved) {}

    public record Capture(
            String fingerprint,
            BlockCopy blocks,
            Map<String, String> contents,
            Census entities,
            Map<String, String> saved) {}

    public record Receipt(
            List<Dispatcher.Feedback> feedback,
            BlockCopy blocks,
            Map<String, String> contents,
            List<EntityInfo> before,
            List<EntityInfo> after,
            List<Integer> impossible,
            List<Integer> vetoed) {}

    private final Region region;
    private final Dispatcher dispatcher;
    private long captures;
    private Capture captured;
    private List<Object> capturedCreatures;

    public Editor(Region region, Dispatcher dispatcher) {
        this.region = region;
        this.dispatcher = dispatcher;
    }

    /** The caller reads the rest of its census. */
    public Capture capture(Scope scope) {
        Map<String, String> saved = new TreeMap<>();
        for (String id : scope.targets()) {
            Entity entity = find(id);
            String data = entity == null ? null : save(entity);
            if (data != null) {
                saved.put(id, data);
            }
        }
        capturedCreatures = creatures(scope);
        Census entities = Census.around(region);
        entities.describe(scope.targets());
        captured = new Capture(Long.toString(++captures), blocks(scope), contents(scope), entities, saved);
        return captured;
    }

    /** Null for what the game never saves: players, some plugins' creatures, and things such as a lead's knot. */
    private String save(Entity entity) {
        try {
            return Base64.getEncoder()
                    .encodeToString(region.server().getUnsafe().serializeEntity(entity));
        } catch (IllegalArgumentException neverSaved) {
            return null;
        }
    }

    /** Only the latest capture can be applied. */
    public Optional<Receipt> apply(Scope scope, String fingerprint, List<Edit> edits) {
        if (captured == null || !captured.fingerprint().equals(fingerprint) || !isAsCaptured(scope)) {
            return Optional.empty();
        }
        captured = null;
        if (wakeThoseToBeMoved(scope, edits)) {
            return Optional.empty(); // They and their beds are no longer as captured.
        }
        List<Box> watched = withinReach(scope, edits);
        World world = region.world();
        List<EntityInfo> before = Census.around(world, watched).describeAll();
        Map<String, BlockData> states = new HashMap<>();
        List<Dispatcher.Feedback> feedback = new ArrayList<>();
        List<Integer> impossible = new ArrayList<>();
        List<Integer> vetoed = new ArrayList<>();
        for (int index = 0; index < edits.size(); index++) {
            Edit edit = edits.get(index);
            if (edit.kind().equals("command")) {
                feedback.add(dispatcher.perform(region, edit.text()));
                continue;
            }
            try {
                if (!restore(world, edit, states)) {
                    vetoed.add(index);
                }
            } catch (RuntimeException unreadable) { // Paper throws several kinds for data that it cannot read.
                impossible.add(index);
            }
        }
        if (!scope.keepDrops()) {
            removeDrops(Census.around(world, watched), before);
        }
        List<EntityInfo> after = Census.around(world, watched).describeAll();
        return Optional.of(new Receipt(feedback, blocks(scope), contents(scope), before, after, impossible, vetoed));
    }

    /** A change can affect only the entities that are next to its blocks, its targets, or the places where they go. */
    private List<Box> withinReach(Scope scope, List<Edit> edits) {
        List<Box> boxes = new ArrayList<>();
        if (scope.blocks() != null) {
            boxes.add(Box.of(scope.blocks()));
        }
        for (String id : scope.targets()) {
            Entity target = find(id);
            if (target != null) {
                boxes.add(Box.at(target.getLocation()));
            }
        }
        for (Edit edit : edits) {
            if (edit.entity() != null && edit.position() != null) {
                boxes.add(Box.at(place(edit)));
            }
        }
        return boxes.isEmpty() ? List.of(region.box()) : boxes;
    }

    /** A villager that is moved in its sleep is put back beside its bed in the next tick. */
    private boolean wakeThoseToBeMoved(Scope scope, List<Edit> edits) {
        boolean moves = false;
        for (Edit edit : edits) {
            moves |= edit.kind().equals("move")
                    || (edit.kind().equals("command") && edit.text().startsWith("tp "));
        }
        boolean woke = false;
        for (String id : moves ? scope.targets() : List.<String>of()) {
            if (find(id) instanceof Villager villager && villager.isSleeping()) {
                villager.wakeup();
                woke = true;
            }
        }
        return woke;
    }

    /** Returns false if another plugin canceled it. */
    private boolean restore(World world, Edit edit, Map<String, BlockData> states) {
        switch (edit.kind()) {
            case "block" -> setBlock(world, edit, states);
            case "remove", "move" -> displace(edit);
            case "revive" -> {
                return revive(edit);
            }
            default -> throw new IllegalArgumentException("unknown kind of edit: " + edit.kind());
        }
        return true;
    }

    private void setBlock(World world, Edit edit, Map<String, BlockData> states) {
        if (!states.containsKey(edit.text())) {
            states.put(edit.text(), region.server().createBlockData(edit.text()));
        }
        if (edit.saved() != null) {
            Contents.restore(region.server(), place(edit), edit.saved());
        }
        // Also after a structure, which waterlogs what it places in water. Without physics, beds and doors stay whole.
        List<Double> at = edit.position();
        world.getBlockAt(at.get(0).intValue(), at.get(1).intValue(), at.get(2).intValue())
                .setBlockData(states.get(edit.text()), false);
    }

    private void displace(Edit edit) {
        Entity entity = find(edit.entity());
        if (entity != null && edit.kind().equals("move")) {
            entity.teleport(place(edit));
        } else if (entity != null) {
            entity.remove();
        }
    }

    private boolean revive(Edit edit) {
        Entity existing = region.server().getEntity(UUID.fromString(edit.entity()));
        if (existing != null && !existing.isDead()) {
            return true;
        }
        if (existing != null) {
            existing.remove(); // The corpse still has the id.
        }
        byte[] saved = Base64.getDecoder().decode(edit.saved());
        Entity revived = region.server().getUnsafe().deserializeEntity(saved, region.world(), true);
        if (revived instanceof Villager villager) {
            forgetClaims(villager);
        }
        return revived.spawnAt(place(edit));
    }

    /** Its death freed its bed and job site, and it claims only what it does not remember. */
    private static void forgetClaims(Villager villager) {
        villager.setMemory(MemoryKey.HOME, null);
        // One that has never traded would lose its profession and its offers with its job site.
        if (villager.getVillagerExperience() > 0) {
            villager.setMemory(MemoryKey.JOB_SITE, null);
        }
    }

    private static void removeDrops(Census present, List<EntityInfo> before) {
        Set<String> known = new HashSet<>();
        for (EntityInfo entity : before) {
            known.add(entity.id());
        }
        for (Census.Entry entry : present.entries()) {
            Entity entity = entry.entity();
            boolean drop = entity instanceof Item || entity instanceof ExperienceOrb;
            if (drop && !known.contains(entity.getUniqueId().toString())) {
                entity.remove();
            }
        }
    }

    private boolean isAsCaptured(Scope scope) {
        return (scope.blocks() == null || captured.blocks().isSameAs(blocks(scope)))
                && captured.contents().equals(contents(scope))
                && capturedCreatures.equals(creatures(scope));
    }

    /** What the guard relied on: who is in the room, and the targets' marks. Where exactly they stand is left out. */
    private List<Object> creatures(Scope scope) {
        Set<UUID> occupants = new HashSet<>();
        if (scope.room() != null) {
            for (Entity entity :
                    region.world().getNearbyEntities(Box.of(scope.room()).bounds(0))) {
                if (entity instanceof LivingEntity && !entity.isDead()) {
                    occupants.add(entity.getUniqueId());
                }
            }
        }
        List<Object> facts = new ArrayList<>(List.of(occupants));
        for (String id : scope.targets()) {
            Entity entity = find(id);
            facts.add(entity == null ? "gone" : Marks.of(entity));
        }
        return facts;
    }

    /** The entity with this id, if it is alive and inside the region. */
    private Entity find(String id) {
        Entity entity = region.server().getEntity(UUID.fromString(id));
        return entity != null && !entity.isDead() && region.contains(entity.getLocation()) ? entity : null;
    }

    private BlockCopy blocks(Scope scope) {
        return scope.blocks() == null ? null : BlockCopy.of(region.world(), Box.of(scope.blocks()));
    }

    private Map<String, String> contents(Scope scope) {
        return scope.contents() == null ? Map.of() : Contents.save(region, Box.of(scope.contents()));
    }

    private Location place(Edit edit) {
        List<Double> at = edit.position();
        return new Location(region.world(), at.get(0), at.get(1), at.get(2));
    }
}
