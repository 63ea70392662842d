package org.utilityagent.standin;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bukkit.NamespacedKey;
import org.bukkit.block.Block;
import org.bukkit.damage.DamageSource;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.Entity;
import org.bukkit.event.block.BlockBreakEvent;
import org.bukkit.event.block.BlockBurnEvent;
import org.bukkit.event.block.BlockExplodeEvent;
import org.bukkit.event.block.BlockPlaceEvent;
import org.bukkit.event.entity.CreatureSpawnEvent;
import org.bukkit.event.entity.EntityChangeBlockEvent;
import org.bukkit.event.entity.EntityDamageEvent;
import org.bukkit.event.entity.EntityDeathEvent;
import org.bukkit.event.entity.EntityExplodeEvent;
import org.bukkit.event.entity.EntityTransformEvent;
import org.bukkit.event.player.PlayerBucketEmptyEvent;

/** Fires Paper's event for each thing that happened in the sandbox. Commands that change blocks fire none. */
final class GameEvents {
    private record Source(String type, Entity attacker) implements DamageSource {
        @Override
        public DamageType getDamageType() {
            return () -> new NamespacedKey("minecraft", type);
        }

        @Override
        public Entity getCausingEntity() {
            return attacker;
        }
    }

    private final Sandbox sandbox;
    private final StandInWorld world;
    private final Events events;

    GameEvents(StandInWorld world, Events events) {
        sandbox = world.sandbox;
        this.world = world;
        this.events = events;
    }

    void fire(JsonElement happenings) {
        for (JsonElement happening : happenings.getAsJsonArray()) {
            JsonObject facts = happening.getAsJsonObject();
            events.call(event(facts), facts.get("cancelled").getAsBoolean());
        }
    }

    private Object event(JsonObject facts) {
        String cause = facts.get("cause").getAsString();
        Entity entity = entity(facts.get("mob"));
        Entity other = entity(facts.get("other"));
        Block block =
                facts.get("position").isJsonNull() ? null : StandInBlock.at(sandbox, world, facts.get("position"));
        Map<String, Object> fields = new HashMap<>();
        fields.put("entity", entity);
        fields.put("into", other);
        fields.put("source", new Source(cause, other));
        fields.put("amount", facts.get("amount").getAsDouble());
        fields.put("block", block);
        fields.put("blocks", block == null ? null : List.of(block));
        String type = facts.get("type").getAsString();
        if (type.equals("spawned")) {
            fields.put("reason", CreatureSpawnEvent.SpawnReason.valueOf(cause.toUpperCase(Locale.ROOT)));
        }
        Class<?> kind = switch (type.equals("block") ? cause : type) {
            case "spawned" -> CreatureSpawnEvent.class;
            case "hurt" -> EntityDamageEvent.class;
            case "died" -> EntityDeathEvent.class;
            case "converted" -> EntityTransformEvent.class;
            case "place" -> BlockPlaceEvent.class;
            case "pour" -> PlayerBucketEmptyEvent.class;
            case "break" -> BlockBreakEvent.class;
            case "fire" -> BlockBurnEvent.class;
            case "explosion" -> entity == null ? BlockExplodeEvent.class : EntityExplodeEvent.class;
            default -> EntityChangeBlockEvent.class;
        };
        return filled(kind, fields);
    }

    private Entity entity(JsonElement facts) {
        return facts.isJsonNull() ? null : StandInEntity.of(sandbox, world, facts.getAsJsonObject());
    }

    /** The declared events have no public constructor, because Paper's differ between versions. */
    static Object filled(Class<?> kind, Map<String, Object> fields) {
        try {
            Constructor<?> constructor = kind.getDeclaredConstructor();
            constructor.setAccessible(true);
            Object event = constructor.newInstance();
            for (Class<?> type = kind; type != Object.class; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    field.setAccessible(true);
                    field.set(event, fields.get(field.getName()));
                }
            }
            return event;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Could not make " + kind, e);
        }
    }
}
