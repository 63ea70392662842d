package org.utilityagent.standin.neighbors;

import java.util.ArrayList;
import java.util.List;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.java.JavaPlugin;

/** A stand-in plugin's one command, by which a test sets it up. It says "ok" and the words, and then any answer. */
public final class Console {
    public interface Verbs {
        Object run(String verb, Words words);
    }

    /** Those after the verb, to be taken in order. */
    public static final class Words {
        private final Plugin plugin;
        private final List<String> left;

        private Words(Plugin plugin, List<String> words) {
            this.plugin = plugin;
            left = new ArrayList<>(words);
        }

        public boolean hasMore() {
            return !left.isEmpty();
        }

        public String word() {
            return left.remove(0);
        }

        public int number() {
            return Integer.parseInt(word());
        }

        public String rest() {
            return String.join(" ", left);
        }

        /** Null if none of that name is loaded. */
        public World world() {
            String name = word();
            return plugin.getServer().getWorlds().stream()
                    .filter(it -> it.getName().equals(name))
                    .findAny()
                    .orElse(null);
        }
    }

    private Console() {}

    public static void answer(JavaPlugin plugin, String name, Verbs verbs) {
        plugin.getCommand(name).setExecutor((sender, command, label, typed) -> {
            Words words = new Words(plugin, List.of(typed));
            Object answer = verbs.run(words.word(), words);
            sender.sendMessage("ok " + name + " " + String.join(" ", typed) + ": " + answer);
            return true;
        });
    }

    /** For what the real plugin leaves unguarded, and would only sometimes get wrong. */
    public static void requireMainThread() {
        if (!Thread.currentThread().getName().equals("main")) {
            throw new IllegalStateException("asked off the main thread");
        }
    }
}
