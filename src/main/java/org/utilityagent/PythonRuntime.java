package org.utilityagent;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Whose Jython runs the agent. It is the one setting that Java reads, because no Python runs until it is known. */
enum PythonRuntime {
    EMBEDDED,
    PYSPIGOT;

    /** A file that does not plainly choose gets the embedded one, whose Python then names the fault and its line. */
    static PythonRuntime chosenIn(Path config) {
        try {
            if (new Yaml().compose(new StringReader(read(config))) instanceof MappingNode settings) {
                List<NodeTuple> choices = settings.getValue().stream()
                        .filter(setting -> says(setting.getKeyNode(), "runtime"))
                        .toList();
                return choices.size() == 1 && says(choices.get(0).getValueNode(), "pyspigot") ? PYSPIGOT : EMBEDDED;
            }
            return EMBEDDED;
        } catch (IOException | YAMLException e) {
            return EMBEDDED;
        }
    }

    private static boolean says(Node node, String word) {
        return node instanceof ScalarNode scalar
                && scalar.getValue()
                        .replaceAll("[\u2018\u2019\u201c\u201d]", "")
                        .strip()
                        .equalsIgnoreCase(word);
    }

    /** Both words are ASCII, so Windows-1252 may pass for damaged UTF-8. The parser skips UTF-8's own mark. */
    private static String read(Path file) throws IOException {
        byte[] bytes;
        try (InputStream stream = Files.newInputStream(file)) {
            bytes = stream.readNBytes(1 << 20); // The agent refuses a larger file.
        }
        int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
        Charset encoding = mark == 0xFEFF || mark == 0xFFFE ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        return new String(bytes, encoding);
    }
}
