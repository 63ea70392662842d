package org.utilityagent.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import org.bukkit.World;
import org.bukkit.command.CommandSender;
import org.bukkit.entity.Player;
import org.bukkit.plugin.java.JavaPlugin;
import org.bukkit.util.BoundingBox;

/** Makes the mistakes that Paper punishes, and logs what happened, so that tests can hold the stand-in to Paper's rules. */
public final class ProbePlugin extends JavaPlugin {
    private static final BoundingBox VILLAGE = new BoundingBox(-48, 40, -48, 49, 89, 49);

    @Override
    public void onEnable() {
        World world = getServer().getWorlds().get(0);
        getCommand("probe").setExecutor((sender, command, label, words) -> {
            if (List.of(words).contains("listen")) {
                Neighbor.listen(this);
            }
            if (sender instanceof Player player) {
                ScreenMistakes.on(player)
                        .forEach((name, mistake) -> report(name, () -> {
                            mistake.run();
                            return "sent";
                        }));
            }
            report("nested", () -> dispatch("minecraft:kill @e[type=ghast]"));
            return true;
        });
        report("entities unloaded", () -> world.getNearbyEntities(VILLAGE).size());
        report("block unloaded", () -> dispatch("minecraft:setblock 0 80 0 stone"));
        for (int x = -3; x <= 3; x++) {
            for (int z = -3; z <= 3; z++) {
                world.addPluginChunkTicket(x, z, this);
            }
        }
        report("entities loaded", () -> world.getNearbyEntities(VILLAGE).size());
        report("success", () -> dispatch("minecraft:setblock 0 80 0 stone"));
        report("failure", () -> dispatch("minecraft:setblock 0 80 0 stone"));
        report("bad argument", () -> dispatch("minecraft:setblock 0 80 0 stoen"));
        report("incomplete", () -> dispatch("minecraft:setblock"));
        report("slash", () -> dispatch("/setblock 0 80 0 stone"));
        CompletableFuture.runAsync(() -> {
                    report("async entities", () -> world.getNearbyEntities(VILLAGE));
                    report("async dispatch", () -> dispatch("minecraft:say hi"));
                })
                .join();
    }

    @Override
    public void onDisable() {
        report("late task", () -> getServer().getScheduler().runTaskTimer(this, () -> {}, 0, 1));
    }

    private String dispatch(String line) {
        List<String> heard = new ArrayList<>();
        CommandSender sender = getServer().createCommandSender(message -> {
            String text = PlainTextComponentSerializer.plainText()
                    .serialize(message)
                    .lines()
                    .findFirst()
                    .orElse("");
            heard.add(message.color() == null ? text : "red: " + text);
        });
        return getServer().dispatchCommand(sender, line) + " " + heard;
    }

    private void report(String name, Supplier<Object> attempt) {
        try {
            getLogger().info(name + " = " + attempt.get());
        } catch (RuntimeException e) {
            getLogger().info(name + " = " + e.getClass().getSimpleName());
        }
    }
}
