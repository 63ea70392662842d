package org.utilityagent.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads the classes that the main thread will need, on another thread. Paper rewrites each of ours as it is loaded, and
 * even one of its own is slow to find for the first time through a plugin's loader.
 */
final class Preloader {
    /** Those for other plugins must load only if that plugin is there, and the web page's only if it is enabled. */
    private static final Pattern NAME =
            Pattern.compile("(org/utilityagent/(event|host|players|world)|org/bukkit|net/kyori|java)/[\\w/$]+");

    private final Set<String> seen = new HashSet<>();

    private Preloader() {}

    static void loadAll(List<String> neighbors) {
        Preloader preloader = new Preloader();
        preloader.load("org/utilityagent/host/PaperServerHost");
        if (neighbors.contains("CoreProtect")) {
            preloader.load("org/utilityagent/neighbors/EditLog");
            preloader.load("org/utilityagent/neighbors/CoreProtectLog");
        }
    }

    /** A class file holds the name of every class that it uses, as plain text. */
    private void load(String path) {
        boolean isOurs = path.startsWith("org/utilityagent/");
        try {
            // The server's own are not initialized, since some of them then read its registries.
            Class.forName(path.replace('/', '.'), isOurs, Preloader.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError notInThisVersion) {
            return;
        }
        for (Matcher names = NAME.matcher(isOurs ? textOf(path) : ""); names.find(); ) {
            if (seen.add(names.group())) {
                load(names.group());
            }
        }
    }

    private static String textOf(String path) {
        try (InputStream file = Preloader.class.getResourceAsStream("/" + path + ".class")) {
            return new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
