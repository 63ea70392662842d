package me.clip.placeholderapi;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import me.clip.placeholderapi.expansion.PlaceholderExpansion;
import org.bukkit.OfflinePlayer;

public final class PlaceholderAPI {
    public static final Map<String, PlaceholderExpansion> standInExpansions = new ConcurrentHashMap<>();

    private static final Pattern PLACEHOLDER = Pattern.compile("%([^%_ ]+)_([^%]*)%");

    private PlaceholderAPI() {}

    /** A placeholder is split at its first underscore, and stays as it is if there is no answer. */
    public static String setPlaceholders(OfflinePlayer player, String text) {
        return PLACEHOLDER.matcher(text).replaceAll(found -> {
            PlaceholderExpansion expansion =
                    standInExpansions.get(found.group(1).toLowerCase(Locale.ROOT));
            String value = expansion == null ? null : expansion.onRequest(player, found.group(2));
            return Matcher.quoteReplacement(value == null ? found.group() : value);
        });
    }
}
