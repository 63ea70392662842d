package org.utilityagent.standin;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import org.bukkit.command.CommandException;
import org.bukkit.command.CommandSender;
import org.bukkit.command.ConsoleCommandSender;
import org.bukkit.command.PluginCommand;
import org.bukkit.entity.Entity;
import org.bukkit.event.command.UnknownCommandEvent;

/** Dispatch, with Paper's ways of reporting what happened. The sandbox parses and runs the vanilla commands. */
final class Commands {
    private record FeedbackSender(Consumer<? super Component> feedback) implements CommandSender {
        @Override
        public void sendMessage(String message) {
            feedback.accept(Component.text(message));
        }

        @Override
        public boolean hasPermission(String permission) {
            return true;
        }
    }

    private static final Pattern IN_WORLD = Pattern.compile("^(?:minecraft:)?execute in ([^ ]+)");

    private final Sandbox sandbox;
    private final Worlds worlds;
    private final Events events;
    private final boolean throwsOnBadArguments;
    private final Map<String, PluginCommand> pluginCommands = new HashMap<>();
    private final Queue<Runnable> nested = new ArrayDeque<>();
    private boolean executing;

    Commands(Sandbox sandbox, Worlds worlds, Events events, String version) {
        this.sandbox = sandbox;
        this.worlds = worlds;
        this.events = events;
        throwsOnBadArguments = StandInServer.isAtLeast(version, "1.21.6");
    }

    static CommandSender feedbackSender(Consumer<? super Component> feedback) {
        return new FeedbackSender(feedback);
    }

    void register(Map<String, PluginCommand> commands) {
        pluginCommands.putAll(commands);
    }

    /** A line typed at the console or by a player. Its errors are always messages. */
    void type(CommandSender sender, String line) {
        execute(sender, line, false);
    }

    /** What the plugin offers for the last word of a line. */
    List<String> complete(CommandSender sender, String line) {
        String[] words = line.split(" ", -1);
        return pluginCommands.get(words[0]).complete(sender, words[0], Arrays.copyOfRange(words, 1, words.length));
    }

    boolean dispatch(CommandSender sender, String line) {
        sandbox.requireMainThread("command dispatch");
        if (!(sender instanceof FeedbackSender || sender instanceof ConsoleCommandSender || sender instanceof Entity)) {
            throw new IllegalArgumentException("Cannot make " + sender + " a vanilla command listener");
        }
        if (line.isEmpty()) {
            throw new ArrayIndexOutOfBoundsException(0);
        }
        if (executing) {
            nested.add(() -> run(sender, line, false));
            return true;
        }
        return execute(sender, line, throwsOnBadArguments);
    }

    private boolean execute(CommandSender sender, String line, boolean throwing) {
        executing = true;
        try {
            return run(sender, line, throwing);
        } finally {
            while (!nested.isEmpty()) {
                nested.remove().run();
            }
            executing = false;
        }
    }

    private boolean run(CommandSender sender, String line, boolean throwing) {
        String[] words = line.split(" +", -1);
        if (pluginCommands.containsKey(words[0])) {
            PluginCommand command = pluginCommands.get(words[0]);
            sandbox.meter.plugin(() -> command.execute(sender, words[0], Arrays.copyOfRange(words, 1, words.length)));
            return true;
        }
        JsonObject result = runInItsWorld(String.join(" ", words));
        String fault = result.get("fault").getAsString();
        JsonArray messages = result.getAsJsonArray("messages");
        if (throwing && fault.equals("unknown")) {
            return false;
        }
        if (throwing && fault.equals("argument")) {
            String explanation = messages.get(0).getAsJsonObject().get("text").getAsString();
            throw new CommandException(
                    "Unhandled exception executing '" + line + "'",
                    new Exception(explanation + " at position " + result.get("position") + ": ...<--[HERE]"));
        }
        if (!fault.isEmpty()) {
            events.call(new UnknownCommandEvent(sender), false);
        }
        messages.forEach(message -> tell(sender, component(message.getAsJsonObject(), !fault.isEmpty())));
        return !fault.equals("unknown");
    }

    /** Each of the sandbox's worlds takes itself for the overworld. */
    private JsonObject runInItsWorld(String line) {
        Matcher named = IN_WORLD.matcher(line);
        String key = named.find() ? named.group(1) : "";
        Optional<StandInWorld> other = worlds.all().stream()
                .filter(it -> it.getKey().toString().equals(key))
                .findAny();
        StandInWorld world = other.orElse(worlds.all().get(0));
        String local = other.isPresent() ? named.replaceFirst("minecraft:execute in minecraft:overworld") : line;
        JsonObject result =
                world.sandbox.ask("command", local, world.loadedChunks()).getAsJsonObject();
        new GameEvents(world, events).fire(result.get("happenings"));
        return result;
    }

    private static Component component(JsonObject message, boolean withContext) {
        Component text = Component.translatable(
                message.get("key").getAsString(), message.get("text").getAsString());
        if (!message.get("failed").getAsBoolean()) {
            return text;
        }
        Component failure = Component.empty().color(NamedTextColor.RED).append(text);
        return withContext ? failure.append(Component.text("\n...<--[HERE]")) : failure;
    }

    private static void tell(CommandSender sender, Component message) {
        if (sender instanceof FeedbackSender forwarding) {
            forwarding.feedback().accept(message);
        } else {
            sender.sendMessage(PlainTextComponentSerializer.plainText().serialize(message));
        }
    }
}
