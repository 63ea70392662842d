package org.utilityagent.standin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.yaml.snakeyaml.Yaml;

/** Each plugin comes after those under its softdepend. Nothing else about the order can be counted on. */
final class LoadOrder {
    private record Entry(Path jar, List<?> after) {}

    private LoadOrder() {}

    static List<Path> of(List<Path> jars) throws IOException {
        Map<Object, Entry> waiting = new LinkedHashMap<>();
        for (Path jar : jars) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                Map<String, Object> about = new Yaml().load(zip.getInputStream(zip.getEntry("plugin.yml")));
                waiting.put(about.get("name"), new Entry(jar, (List<?>) about.getOrDefault("softdepend", List.of())));
            }
        }
        List<Path> ordered = new ArrayList<>();
        List.copyOf(waiting.keySet()).forEach(name -> take(name, waiting, ordered));
        return ordered;
    }

    private static void take(Object name, Map<Object, Entry> waiting, List<Path> ordered) {
        Entry entry = waiting.remove(name);
        if (entry != null) {
            entry.after().forEach(other -> take(other, waiting, ordered));
            ordered.add(entry.jar());
        }
    }
}
