package org.utilityagent.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bukkit.command.CommandSender;

/** The agent's verbs as it last declared them, so that the main thread never has to ask it. */
public record Verbs(List<Verb> verbs) {
    /** What may come as its first word, after a given word, and anywhere else. One that is off is not offered. */
    public record Verb(
            String name,
            String permission,
            boolean off,
            List<String> first,
            Map<String, List<String>> after,
            List<String> later) {}

    /** Whoever may use any verb may also ask for help. */
    List<String> permitted(CommandSender sender) {
        List<String> names = new ArrayList<>();
        for (Verb verb : verbs) {
            if (sender.hasPermission(verb.permission())) {
                names.add(verb.name());
            }
        }
        if (!names.isEmpty() && !names.contains("help")) {
            names.add("help");
        }
        return names;
    }

    /** The last of the words is the one that is being typed. */
    public List<String> complete(CommandSender sender, String[] words) {
        String typed = lower(words[words.length - 1]);
        List<String> matches = new ArrayList<>();
        for (String choice : words.length == 1 ? offered(sender) : arguments(sender, words)) {
            if (lower(choice).startsWith(typed)) {
                matches.add(choice);
            }
        }
        return matches;
    }

    private List<String> offered(CommandSender sender) {
        List<String> names = permitted(sender);
        for (Verb verb : verbs) {
            if (verb.off()) {
                names.remove(verb.name());
            }
        }
        return names;
    }

    private List<String> arguments(CommandSender sender, String[] words) {
        if (words.length == 2 && lower(words[0]).equals("help")) {
            return offered(sender);
        }
        for (Verb verb : verbs) {
            if (verb.name().equals(lower(words[0])) && sender.hasPermission(verb.permission())) {
                return words.length == 2
                        ? verb.first()
                        : verb.after().getOrDefault(lower(words[words.length - 2]), verb.later());
            }
        }
        return List.of();
    }

    private static String lower(String word) {
        return word.toLowerCase(Locale.ROOT);
    }
}
