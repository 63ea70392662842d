package org.utilityagent.standin;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import net.kyori.adventure.inventory.Book;
import org.bukkit.GameMode;
import org.bukkit.Location;
import org.bukkit.NamespacedKey;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.block.Block;
import org.bukkit.entity.Ageable;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.ExperienceOrb;
import org.bukkit.entity.Item;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Player;
import org.bukkit.entity.Tameable;
import org.bukkit.entity.Villager;
import org.bukkit.entity.ZombieVillager;
import org.bukkit.entity.memory.MemoryKey;
import org.bukkit.persistence.PersistentDataContainer;
import org.bukkit.potion.PotionEffect;
import org.bukkit.potion.PotionEffectType;

/** An entity as the sandbox last described it, with just the interfaces that its kind has in Paper. */
final class StandInEntity implements InvocationHandler {
    private final Sandbox sandbox;
    private final StandInWorld world;
    private final JsonObject facts;
    private final List<String> forgotten = new ArrayList<>();

    private StandInEntity(Sandbox sandbox, StandInWorld world, JsonObject facts) {
        this.sandbox = sandbox;
        this.world = world;
        this.facts = facts;
    }

    static Entity of(Sandbox sandbox, StandInWorld world, JsonObject facts) {
        StandInEntity entity = new StandInEntity(sandbox, world, facts);
        return (Entity) sandbox.meter.server(entity.interfaces(), entity);
    }

    private Class<?>[] interfaces() {
        Map<Class<?>, Boolean> applies = Map.of(
                Mob.class, isMob(),
                LivingEntity.class, !facts.get("health").isJsonNull(),
                Enemy.class, flag("hostile"),
                Ageable.class, flag("ageable"),
                Tameable.class, flag("tameable"),
                Villager.class, text("kind").equals("villager"),
                ZombieVillager.class, text("kind").equals("zombie_villager"),
                Player.class, text("kind").equals("player"),
                Item.class, text("kind").equals("item"),
                ExperienceOrb.class, text("kind").equals("experience_orb"));
        return Stream.concat(Stream.of(Entity.class), applies.keySet().stream().filter(applies::get))
                .toArray(Class<?>[]::new);
    }

    private boolean isMob() {
        return !facts.get("health").isJsonNull()
                && !List.of("armor_stand", "mannequin", "player").contains(text("kind"));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
        sandbox.requireMainThread("entity access");
        return switch (method.getName()) {
            case "getUniqueId" -> UUID.fromString(text("id"));
            case "getType" -> type();
            case "getGameMode" -> flag("spectator") ? GameMode.SPECTATOR : GameMode.SURVIVAL;
            case "getProfession" -> (Villager.Profession) () -> new NamespacedKey("minecraft", text("profession"));
            case "getFireTicks" -> number("burning") > 0 ? (int) number("burning") : -1;
            case "getFreezeTicks" -> (int) number("frozen");
            case "getLocation" -> location("position");
            case "getWidth" -> number("width");
            case "getHeight" -> number("height");
            case "getHealth" -> number("health");
            case "getAttribute" -> (AttributeInstance) () -> number("max_health");
            case "getActivePotionEffects" -> effects();
            case "getCustomName" -> text("name");
            case "getMemory" -> meetingPoint();
            case "getPassengers" -> marked("ridden") ? world.visible(sandbox.ask("passengers", text("id"))) : List.of();
            case "getTargetBlockExact" -> targetBlock();
            case "getVillagerExperience" -> marked("traded") ? 1 : 0;
            case "hasAI" -> isMob() && !texts("switches").contains("NoAI");
            case "isAdult" -> !flag("baby");
            case "isConverting" -> marked("curing");
            case "isDead" -> flag("dead");
            case "isInsideVehicle" -> marked("riding");
            case "isLeashed" -> marked("leashed");
            case "isPersistent" -> !marked("unsaved");
            case "isInvulnerable" -> texts("switches").contains("Invulnerable");
            case "isSleeping" -> flag("asleep");
            case "wakeup" -> wake();
            case "getRemoveWhenFarAway" -> isMob() && !texts("switches").contains("PersistenceRequired");
            case "getScoreboardTags" -> Set.copyOf(texts("tags"));
            case "getPersistentDataContainer" -> (PersistentDataContainer) () -> !hasData("BukkitValues");
            case "getAsString" -> marked("unsaved") ? null : nbt();
            case "setMemory" -> forget(arguments[0], arguments[1]);
            case "isTamed" -> marked("tamed");
            case "hasPermission" -> world.permissions.has((String) arguments[0], flag("operator"), texts("tags"));
            case "remove" -> sandbox.ask("remove", text("id"));
            case "teleport" ->
                sandbox.ask("teleport", text("id"), point(arguments[0])).getAsBoolean();
            case "spawnAt" ->
                sandbox.ask("spawn", text("saved"), point(arguments[0]), forgotten)
                        .getAsBoolean();
            case "getName" -> String.valueOf(text("name"));
            case "sendMessage" -> client().hear(arguments[0]);
            case "openBook" -> client().open((Book) arguments[0]);
            case "spawnParticle" -> client().see(point(location("position")), arguments);
            case "toString" -> text("kind") + " " + text("id");
            default -> throw new UnsupportedOperationException(method.toString());
        };
    }

    private EntityType type() {
        try {
            return EntityType.valueOf(text("kind").toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException unlisted) {
            return EntityType.UNKNOWN;
        }
    }

    private Client client() {
        return new Client(sandbox, text("id"), text("name"));
    }

    private Block targetBlock() {
        JsonElement position = facts.get("looking_at");
        return position.isJsonNull() ? null : StandInBlock.at(sandbox, world, position);
    }

    private Location meetingPoint() {
        if (!text("kind").equals("villager")) {
            throw new IllegalStateException("Unregistered memory fetched: minecraft:meeting_point");
        }
        if (facts.get("meeting_point").isJsonNull()) {
            return null;
        }
        Location bell = location("meeting_point");
        StandInWorld remembered = text("bell_world") == null ? world : world.worlds.named(text("bell_world"));
        // Before 26.1, Paper looks the world up and does not check that it found one.
        return new Location(remembered.api(), bell.getX(), bell.getY(), bell.getZ());
    }

    private Object forget(Object key, Object value) {
        if (value != null || !facts.has("saved")) {
            throw new UnsupportedOperationException("The stand-in only clears memories, and only before a spawn");
        }
        return forgotten.add(
                Map.of(MemoryKey.HOME, "bed", MemoryKey.JOB_SITE, "job_site").get(key));
    }

    private Object wake() {
        if (!flag("asleep")) {
            throw new IllegalStateException("Cannot wakeup if not sleeping");
        }
        return sandbox.ask("wake", text("id"));
    }

    private String nbt() {
        return "{Air:300s,Xp:" + (hasData("traded") ? 12 : 0) + ",id:\"minecraft:" + text("kind") + "\"}";
    }

    private boolean hasData(String key) {
        return facts.getAsJsonObject("data").has(key);
    }

    private List<PotionEffect> effects() {
        List<PotionEffect> effects = new ArrayList<>();
        facts.getAsJsonObject("effects").asMap().forEach((name, details) -> {
            PotionEffectType type = new PotionEffectType() {
                @Override
                public NamespacedKey getKey() {
                    return new NamespacedKey("minecraft", name);
                }
            };
            JsonArray numbers = details.getAsJsonArray();
            effects.add(new PotionEffect(
                    type, numbers.get(1).getAsInt(), numbers.get(0).getAsInt()));
        });
        return effects;
    }

    private Location location(String key) {
        JsonArray at = facts.getAsJsonArray(key);
        return new Location(
                world.api(),
                at.get(0).getAsDouble(),
                at.get(1).getAsDouble(),
                at.get(2).getAsDouble());
    }

    static List<Double> point(Object location) {
        Location at = (Location) location;
        return List.of(at.getX(), at.getY(), at.getZ());
    }

    private boolean marked(String mark) {
        return texts("marks").contains(mark);
    }

    private boolean flag(String key) {
        return facts.get(key).getAsBoolean();
    }

    private double number(String key) {
        return facts.get(key).getAsDouble();
    }

    private String text(String key) {
        return facts.get(key).isJsonNull() ? null : facts.get(key).getAsString();
    }

    private List<String> texts(String key) {
        return facts.getAsJsonArray(key).asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }
}
