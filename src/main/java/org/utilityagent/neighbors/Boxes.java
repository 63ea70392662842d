package org.utilityagent.neighbors;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.utilityagent.world.Box;

/** Shapes, as lists of boxes. */
final class Boxes {
    private static final Comparator<Box> ALONG_Z = Comparator.comparingInt(Box::x1)
            .thenComparingInt(Box::x2)
            .thenComparingInt(Box::y1)
            .thenComparingInt(Box::y2)
            .thenComparingInt(Box::z1);

    private Boxes() {}

    /** What the two have in common, which may be empty. */
    static Box overlap(Box one, Box other) {
        return new Box(
                Math.max(one.x1(), other.x1()),
                Math.max(one.y1(), other.y1()),
                Math.max(one.z1(), other.z1()),
                Math.min(one.x2(), other.x2()),
                Math.min(one.y2(), other.y2()),
                Math.min(one.z2(), other.z2()));
    }

    static boolean isEmpty(Box box) {
        return box.x1() > box.x2() || box.y1() > box.y2() || box.z1() > box.z2();
    }

    /** Cut at each chunk's western edge. */
    static List<Box> rows(Box box) {
        List<Box> rows = new ArrayList<>();
        for (int x = box.x1(); x <= box.x2(); x = (x | 15) + 1) {
            rows.add(new Box(x, box.y1(), box.z1(), Math.min(x | 15, box.x2()), box.y2(), box.z2()));
        }
        return rows;
    }

    static List<Box> minus(List<Box> shape, List<Box> holes) {
        List<Box> left = shape;
        for (Box hole : holes) {
            left = left.stream().flatMap(box -> minus(box, hole).stream()).toList();
        }
        return left;
    }

    private static List<Box> minus(Box box, Box hole) {
        Box cut = overlap(box, hole);
        if (isEmpty(cut)) {
            return List.of(box);
        }
        List<Box> around = new ArrayList<>(List.of(
                new Box(box.x1(), box.y1(), box.z1(), cut.x1() - 1, box.y2(), box.z2()),
                new Box(cut.x2() + 1, box.y1(), box.z1(), box.x2(), box.y2(), box.z2()),
                new Box(cut.x1(), box.y1(), box.z1(), cut.x2(), box.y2(), cut.z1() - 1),
                new Box(cut.x1(), box.y1(), cut.z2() + 1, cut.x2(), box.y2(), box.z2()),
                new Box(cut.x1(), box.y1(), cut.z1(), cut.x2(), cut.y1() - 1, cut.z2()),
                new Box(cut.x1(), cut.y2() + 1, cut.z1(), cut.x2(), box.y2(), cut.z2())));
        around.removeIf(Boxes::isEmpty);
        return around;
    }

    /** The same blocks, in fewer boxes. */
    static List<Box> joined(List<Box> shape) {
        return mirrored(joinedAlongZ(mirrored(joinedAlongZ(shape))));
    }

    private static List<Box> joinedAlongZ(List<Box> shape) {
        List<Box> runs = new ArrayList<>();
        for (Box next : shape.stream().sorted(ALONG_Z).toList()) {
            Box run = runs.isEmpty() ? null : runs.get(runs.size() - 1);
            if (run != null
                    && next.z1() <= run.z2() + 1
                    && withZ(run, next.z1(), next.z2()).equals(next)) {
                runs.set(runs.size() - 1, withZ(run, run.z1(), Math.max(run.z2(), next.z2())));
            } else {
                runs.add(next);
            }
        }
        return runs;
    }

    private static Box withZ(Box box, int z1, int z2) {
        return new Box(box.x1(), box.y1(), z1, box.x2(), box.y2(), z2);
    }

    /** With x and z swapped. */
    private static List<Box> mirrored(List<Box> shape) {
        return shape.stream()
                .map(box -> new Box(box.z1(), box.y1(), box.x1(), box.z2(), box.y2(), box.x2()))
                .toList();
    }
}
