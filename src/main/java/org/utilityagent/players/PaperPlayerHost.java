package org.utilityagent.players;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import net.kyori.adventure.inventory.Book;
import net.kyori.adventure.text.Component;
import org.bukkit.Location;
import org.bukkit.Server;
import org.bukkit.World;
import org.bukkit.entity.Player;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.player.PlayerJoinEvent;
import org.utilityagent.api.PlayerHost;
import org.utilityagent.api.VillageHost;
import org.utilityagent.host.Json;
import org.utilityagent.world.Box;

/** Text is made into components on the caller's thread, so the main one only sends them. */
public final class PaperPlayerHost implements PlayerHost, Listener {
    /** Does work on the main thread, and waits for it. */
    public interface OnMainThread {
        <T> T call(Callable<T> work);
    }

    private final Server server;
    private final OnMainThread main;
    private final Consumer<Map<String, Object>> agent;
    /** By viewer. Only the main thread touches it. */
    private final Map<UUID, Outline> outlines = new HashMap<>();

    public PaperPlayerHost(Server server, OnMainThread main, Consumer<Map<String, Object>> agent) {
        this.server = server;
        this.main = main;
        this.agent = agent;
    }

    public static void send(Player player, List<Component> lines) {
        for (Component line : lines) {
            player.sendMessage(line);
        }
    }

    public void tick() {
        for (Iterator<Outline> shown = outlines.values().iterator(); shown.hasNext(); ) {
            Outline outline = shown.next();
            boolean lasts = false;
            try {
                lasts = outline.draw();
            } finally {
                if (!lasts) { // One that throws is dropped too, or it would throw in every tick.
                    shown.remove();
                }
            }
        }
    }

    @EventHandler(priority = EventPriority.MONITOR)
    public void onJoin(PlayerJoinEvent event) {
        agent.accept(Map.of(
                "type", "joined", "player", event.getPlayer().getUniqueId().toString()));
    }

    @Override
    public String online() {
        return Json.write(main.call(() -> {
            List<UUID> ids = new ArrayList<>();
            for (Player player : server.getOnlinePlayers()) {
                ids.add(player.getUniqueId());
            }
            return ids;
        }));
    }

    @Override
    public boolean tell(String id, String[] lines) {
        List<Component> components = Chat.components("", lines);
        return ifOnline(id, player -> send(player, components));
    }

    @Override
    public String around(String worldId, String corners, String[] permissions) {
        Box box = Box.of(Json.read(corners, int[].class));
        return Json.write(main.call(() -> {
            Map<UUID, List<String>> found = new HashMap<>();
            World world = server.getWorld(UUID.fromString(worldId));
            for (Player player : world == null ? List.<Player>of() : world.getPlayers()) {
                Location at = player.getLocation();
                if (box.contains(at.getX(), at.getY(), at.getZ())) {
                    List<String> held = new ArrayList<>();
                    for (String permission : permissions) {
                        if (player.hasPermission(permission)) {
                            held.add(permission);
                        }
                    }
                    found.put(player.getUniqueId(), held);
                }
            }
            return found;
        }));
    }

    @Override
    public void openBook(String id, String[] pages) {
        // The game shows neither the title nor the author of a book that is only opened.
        Book book = Book.book(Component.empty(), Component.empty(), Chat.components("", pages));
        ifOnline(id, player -> player.openBook(book));
    }

    private boolean ifOnline(String id, Consumer<Player> work) {
        return main.call(() -> {
            Player player = server.getPlayer(UUID.fromString(id));
            if (player != null) {
                work.accept(player);
            }
            return player != null;
        });
    }

    @Override
    public void outline(VillageHost village, String id, String marks) {
        UUID viewer = UUID.fromString(id);
        Outline outline = new Outline(server, village, viewer, Json.read(marks, Outline.Marks.class));
        main.call(() -> outlines.put(viewer, outline));
    }

    @Override
    public boolean endOutlineFor(String id) {
        return main.call(() -> outlines.remove(UUID.fromString(id)) != null);
    }

    @Override
    public void endOutlinesOf(VillageHost village) {
        // It is made here, since a lambda's first use would cost the main thread milliseconds.
        Predicate<Outline> isItsOwn = outline -> outline.village.equals(village);
        main.call(() -> outlines.values().removeIf(isItsOwn));
    }
}
