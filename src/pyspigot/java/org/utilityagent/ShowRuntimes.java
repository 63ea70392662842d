package org.utilityagent;

import java.nio.file.Path;
import java.util.Locale;

/** Prints the runtime that the plugin would choose for each file, so that a test can hold it to Python's reading. */
public final class ShowRuntimes {
    private ShowRuntimes() {}

    public static void main(String[] files) {
        for (String file : files) {
            System.out.println(PythonRuntime.chosenIn(Path.of(file)).name().toLowerCase(Locale.ROOT));
        }
    }
}
