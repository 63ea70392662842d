package org.utilityagent.standin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.kyori.adventure.inventory.Book;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.event.ClickEvent;
import net.kyori.adventure.text.format.NamedTextColor;
import net.kyori.adventure.text.format.Style;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import org.bukkit.Particle;
import org.bukkit.block.data.BlockData;

/** What one player's game is sent. It refuses what Paper refuses, and what would make the game drop the player. */
final class Client {
    private record Piece(String text, Integer color, String action, String value) {}

    private static final List<String> COLORS = List.of(("black dark_blue dark_green dark_aqua dark_red dark_purple gold"
                    + " gray dark_gray blue green aqua red light_purple yellow white")
            .split(" "));
    /** Paper makes a link of anything like this in a message that is a string. */
    private static final Pattern ADDRESS = Pattern.compile("(?i)(?:https?://)?[-\\w.]{2,}\\.[a-z]{2,4}[^§ ]*");

    private static final int LONGEST_COMMAND = 256;
    private static final int LONGEST_TITLE = 32;
    private static final int MOST_PAGES = 100;
    private static final int LONGEST_PAGE = 1024;

    private final Sandbox sandbox;
    private final String id;
    private final String name;

    Client(Sandbox sandbox, String id, String name) {
        this.sandbox = sandbox;
        this.id = id;
        this.name = name;
    }

    Object hear(Object message) {
        List<Piece> pieces = new ArrayList<>();
        if (message instanceof Component component) {
            flatten(component, Style.empty(), pieces);
        } else {
            Matcher link = ADDRESS.matcher((String) message);
            int done = 0;
            for (; link.find(); done = link.end()) {
                pieces.add(new Piece(((String) message).substring(done, link.start()), null, null, null));
                pieces.add(new Piece(link.group(), null, "open_url", link.group()));
            }
            pieces.add(new Piece(((String) message).substring(done), null, null, null));
        }
        sandbox.ask("send_chat", id, pieces);
        sandbox.log("(to " + name + ") " + coded(pieces));
        return null;
    }

    Object open(Book book) {
        int title =
                PlainTextComponentSerializer.plainText().serialize(book.title()).length();
        require(title <= LONGEST_TITLE && book.pages().size() <= MOST_PAGES, "The book or its title is too long");
        List<List<Piece>> pages = new ArrayList<>();
        for (Component page : book.pages()) {
            List<Piece> pieces = new ArrayList<>();
            flatten(page, Style.empty(), pieces);
            require(pieces.stream().mapToInt(it -> it.text().length()).sum() <= LONGEST_PAGE, "A page is too long");
            pages.add(pieces);
        }
        sandbox.ask("send_book", id, pages);
        for (int page = 0; page < pages.size(); page++) {
            String text = coded(pages.get(page)).replace('\n', ' ');
            sandbox.log("(to " + name + ", page " + (page + 1) + " of a book) " + text);
        }
        return null;
    }

    /** The arguments are those of {@code spawnParticle}. */
    Object see(List<Double> from, Object[] arguments) {
        Object data = arguments[9];
        Class<?> wanted = arguments[0] == Particle.DUST ? Particle.DustOptions.class : BlockData.class;
        require(wanted.isInstance(data), "The particle's data must be a " + wanted.getSimpleName());
        Map<String, Object> look = data instanceof Particle.DustOptions dust
                ? Map.of("color", dust.getColor().asRGB())
                : Map.of("block", ((BlockData) data).getAsString());
        List<Object> at = List.of(arguments[1], arguments[2], arguments[3]);
        return sandbox.ask("send_particle", id, from, at, look, arguments[10]);
    }

    private static void flatten(Component component, Style inherited, List<Piece> pieces) {
        Style style = component.style().merge(inherited, Style.Merge.Strategy.IF_ABSENT_ON_TARGET);
        String text = ((TextComponent) component).content();
        require(!text.contains("§"), "Adventure allows no formatting code in a component");
        ClickEvent click = style.clickEvent();
        if (click != null && click.action() == ClickEvent.Action.RUN_COMMAND) {
            // In 1.21.4 the game runs nothing without the slash. Later, the message cannot be encoded with the others.
            boolean isFit = click.value().matches("/[^§\\p{Cntrl}]*");
            require(isFit && click.value().length() <= LONGEST_COMMAND, "The game will not run " + click.value());
        }
        if (!text.isEmpty()) {
            Integer color = style.color() == null ? null : style.color().value();
            pieces.add(
                    click == null
                            ? new Piece(text, color, null, null)
                            : new Piece(text, color, click.action().toString(), click.value()));
        }
        component.children().forEach(child -> flatten(child, style, pieces));
    }

    private static String coded(List<Piece> pieces) {
        StringBuilder line = new StringBuilder();
        for (Piece piece : pieces) {
            if (piece.color() == null) {
                line.append(piece.text());
            } else {
                int code = COLORS.indexOf(String.valueOf(NamedTextColor.namedColor(piece.color())));
                line.append("§" + Character.forDigit(code, 16) + piece.text() + "§r");
            }
        }
        return line.toString();
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalArgumentException(fault);
        }
    }
}
