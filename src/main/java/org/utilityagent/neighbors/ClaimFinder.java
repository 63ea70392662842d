package org.utilityagent.neighbors;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;
import org.utilityagent.world.Box;
import org.utilityagent.world.Region;

/** Asks each protection plugin which parts of a box it protects. */
public final class ClaimFinder {
    /** If the plugin cannot answer, the fault says why, and the box is all that it was asked about. */
    public record Claim(String plugin, String name, List<Integer> box, String fault) {}

    private record Source(String name, Plugin plugin, Protection protection) {}

    private static final class Question {
        final Source source;
        final Box box;
        List<Protection.Part> parts = List.of();
        Throwable fault;

        Question(Source source, Box box) {
            this.source = source;
            this.box = box;
        }

        Question ask(World world) {
            try {
                Neighbors.requireEnabled(source.plugin());
                parts = source.protection().claimsIn(world, box);
            } catch (RuntimeException | LinkageError e) {
                fault = e;
            }
            return this;
        }
    }

    private final List<Source> sources = new ArrayList<>();

    /** It is asked a first question now, so that no tick has to load its classes. */
    void add(String name, Plugin plugin, Protection protection) {
        Source source = new Source(name, plugin, protection);
        sources.add(source);
        new Question(source, new Box(0, 0, 0, 0, 0, 0))
                .ask(plugin.getServer().getWorlds().get(0));
    }

    /** Call it off the main thread. It loads no chunk, and with no such plugin it waits for no tick. */
    public List<Claim> claimsIn(Region region, Slicer main) {
        if (sources.isEmpty()) {
            return List.of();
        }
        World world = main.each(List.of(region), Region::world).get(0);
        List<Question> questions = new ArrayList<>();
        List<Question> forTheMainThread = new ArrayList<>();
        for (Source source : sources) {
            if (source.protection().isThreadSafe()) {
                questions.add(new Question(source, region.box()).ask(world));
            } else {
                Boxes.rows(region.box()).forEach(row -> forTheMainThread.add(new Question(source, row)));
            }
        }
        questions.addAll(main.each(forTheMainThread, question -> question.ask(world)));
        return sources.stream()
                .flatMap(source -> gathered(source.name(), questions, region.box()))
                .toList();
    }

    private static Stream<Claim> gathered(String plugin, List<Question> questions, Box box) {
        Map<String, List<Box>> shapes = new TreeMap<>();
        for (Question question : questions) {
            if (!question.source.name().equals(plugin)) {
                continue;
            }
            if (question.fault != null) {
                return Stream.of(new Claim(plugin, "", corners(box), Neighbors.inWords(question.fault)));
            }
            for (Protection.Part part : question.parts) {
                Box inside = Boxes.overlap(part.box(), box);
                if (!Boxes.isEmpty(inside)) {
                    shapes.computeIfAbsent(part.claim(), name -> new ArrayList<>())
                            .add(inside);
                }
            }
        }
        return shapes.keySet().stream()
                .flatMap(name -> Boxes.joined(shapes.get(name)).stream()
                        .map(part -> new Claim(plugin, name, corners(part), null)));
    }

    private static List<Integer> corners(Box box) {
        return List.of(box.x1(), box.y1(), box.z1(), box.x2(), box.y2(), box.z2());
    }
}
