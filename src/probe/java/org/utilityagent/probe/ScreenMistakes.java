package org.utilityagent.probe;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import net.kyori.adventure.inventory.Book;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.event.ClickEvent;
import org.bukkit.Color;
import org.bukkit.Particle;
import org.bukkit.entity.Player;

/** What a plugin can get wrong in what it sends to a player. */
final class ScreenMistakes {
    private ScreenMistakes() {}

    static Map<String, Runnable> on(Player player) {
        Component text = Component.text("text");
        Particle.DustOptions dust = new Particle.DustOptions(Color.fromRGB(0), 1);
        Map<String, Runnable> all = new LinkedHashMap<>();
        all.put("address", () -> player.sendMessage("see evil.example now"));
        all.put("no slash", () -> player.sendMessage(text.clickEvent(ClickEvent.runCommand("ua help"))));
        all.put("long command", () -> player.sendMessage(text.clickEvent(ClickEvent.runCommand("/".repeat(257)))));
        all.put("long title", () -> player.openBook(Book.book(Component.text("x".repeat(33)), text, text)));
        all.put("many pages", () -> player.openBook(Book.book(text, text, Collections.nCopies(101, text))));
        all.put("wrong data", () -> player.spawnParticle(Particle.BLOCK_MARKER, 0, 64, 0, 1, 0, 0, 0, 0, dust, true));
        all.put("far", () -> player.spawnParticle(Particle.DUST, 40, 64, 0, 1, 0, 0, 0, 0, dust, false));
        all.put("far and forced", () -> player.spawnParticle(Particle.DUST, 41, 64, 0, 1, 0, 0, 0, 0, dust, true));
        return all;
    }
}
