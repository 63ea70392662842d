package org.utilityagent.world;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TranslatableComponent;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import org.bukkit.Server;
import org.bukkit.command.CommandException;
import org.bukkit.command.CommandSender;
import org.bukkit.entity.Player;
import org.bukkit.event.EventHandler;
import org.bukkit.event.Listener;
import org.bukkit.event.command.UnknownCommandEvent;

/** Runs a vanilla command from a region's center, and collects everything that the server says about it. */
public final class Dispatcher implements Listener {
    /** The agent judges what this means, since a command that failed still returns true. */
    public record Feedback(boolean parsed, List<Message> messages) {}

    record Message(boolean failed, String key, String text) {}

    private record Hearing(List<Message> messages) implements Consumer<Component> {
        @Override
        public void accept(Component message) {
            messages.add(read(message));
        }
    }

    private static final int RED = 0xFF5555;
    private static final String SAY = "say ";

    private final Server server;
    private CommandSender sender;
    private boolean unknown;

    public Dispatcher(Server server) {
        this.server = server;
    }

    /** As {@link #run}, but it speaks for itself, since players would read the name of our sender's class. */
    Feedback perform(Region region, String command) {
        if (!command.startsWith(SAY)) {
            return run(region, command);
        }
        String line = "[UtilityAgent] " + command.substring(SAY.length());
        server.getConsoleSender().sendMessage(line);
        for (Player player : server.getOnlinePlayers()) {
            player.sendMessage(line);
        }
        return new Feedback(true, List.of());
    }

    public Feedback run(Region region, String command) {
        List<Message> messages = new ArrayList<>();
        sender = server.createCommandSender(new Hearing(messages));
        unknown = false;
        // Both prefixes matter: without them, another plugin's /execute or /kill would run.
        String line = "minecraft:execute in " + region.world().getKey() + " positioned " + region.center()
                + " run minecraft:" + command;
        try {
            boolean found = server.dispatchCommand(sender, line);
            return new Feedback(found && !unknown, messages);
        } catch (CommandException e) {
            // From 1.21.6 a parse error is thrown, and only the cause says what is wrong.
            Throwable cause = e.getCause() == null ? e : e.getCause();
            messages.add(new Message(true, "", String.valueOf(cause.getMessage())));
            return new Feedback(false, messages);
        }
    }

    /** Before 1.21.6 this is the only sure sign of a parse error, because a server can turn the message off. */
    @EventHandler
    @SuppressWarnings("ReferenceEquality")
    public void onUnknownCommand(UnknownCommandEvent event) {
        unknown |= event.getSender() == sender;
    }

    private static Message read(Component message) {
        boolean failed = message.color() != null && message.color().value() == RED;
        return new Message(
                failed, key(message), PlainTextComponentSerializer.plainText().serialize(message));
    }

    private static String key(Component message) {
        if (message instanceof TranslatableComponent translatable) {
            return translatable.key();
        }
        return message.children().isEmpty() ? "" : key(message.children().get(0));
    }
}
