package org.utilityagent.players;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.event.ClickEvent;
import net.kyori.adventure.text.format.TextColor;

/**
 * The agent's markup: {@code §} and one of the game's color codes, {@code §@} before an address, and {@code §>} before
 * the command that the next piece of text runs. The agent takes {@code §} out of all other text.
 *
 * <p>Players get components, since Paper makes a link of whatever looks like an address in a string, even in a petition.
 * Adventure's builders and click payloads differ between versions, so only its plain factories are used.
 */
public final class Chat {
    private static final String CODES = "0123456789abcdef";
    private static final int[] COLORS = {
        0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xffaa00, 0xaaaaaa,
        0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff
    };
    private static final Pattern BUTTON = Pattern.compile(" ?§>[^§]*§[^§]*§r");
    private static final Pattern CODE = Pattern.compile("§.");

    private Chat() {}

    public static List<Component> components(String prefix, String[] lines) {
        List<Component> components = new ArrayList<>();
        for (String line : lines) {
            components.add(component(prefix + line));
        }
        return components;
    }

    private static Component component(String line) {
        Component whole = Component.empty();
        ClickEvent click = null;
        for (String piece : ("r" + line).split("§", -1)) {
            char code = piece.charAt(0);
            String text = piece.substring(1);
            if (code == '>') {
                click = ClickEvent.runCommand(text);
            } else if (!text.isEmpty()) {
                int color = CODES.indexOf(code == '@' ? 'b' : code);
                Component part = Component.text(text, color < 0 ? null : TextColor.color(COLORS[color]));
                whole = whole.append(part.clickEvent(code == '@' ? ClickEvent.openUrl(text) : click));
                click = null;
            }
        }
        return whole;
    }

    /** With its colors, for the console, where nothing can be clicked. */
    public static String withoutButtons(String line) {
        return BUTTON.matcher(line).replaceAll("").replace("§@", "§b");
    }

    public static String plain(String line) {
        return CODE.matcher(withoutButtons(line)).replaceAll("");
    }
}
