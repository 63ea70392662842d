package org.utilityagent.jython;

import java.util.Properties;
import org.python.core.Py;
import org.python.core.PySystemState;
import org.python.util.PythonInterpreter;

/** Makes an interpreter and attaches the agent to the host, just as the PySpigot project does. */
public final class Launcher {
    private Launcher() {}

    public static void launch(String pythonZip, Object host) {
        Properties options = new Properties();
        options.setProperty("python.import.site", "false");
        options.setProperty("python.cachedir.skip", "true");
        options.setProperty("python.console.encoding", "UTF-8");
        PySystemState.initialize(javaProperties(), options, new String[] {""}, Launcher.class.getClassLoader());

        // This Jython is ours alone, so we use its default state, which is the one that every other thread begins in.
        Py.getSystemState().path.insert(0, Py.fileSystemEncode(pythonZip));
        // Never closed: close() can hang the server, and the agent owns no thread or file that needs it.
        PythonInterpreter interpreter = new PythonInterpreter();
        interpreter.set("host", host);
        interpreter.exec("from utilityagent.server import attach; attach(host)");
    }

    /** A Jython writes its options into the properties that it is given, so the server's may hold another plugin's. */
    private static Properties javaProperties() {
        Properties copy = (Properties) System.getProperties().clone();
        copy.keySet().removeIf(name -> name.toString().startsWith("python."));
        return copy;
    }
}
