package org.utilityagent.jython;

import java.util.Properties;
import org.python.core.Py;
import org.python.core.PySystemState;
import org.python.util.PythonInterpreter;

/** Makes an interpreter and attaches the agent to the host, just as a PySpigot project would. */
public final class Launcher {
    private Launcher() {}

    public static void launch(String pythonZip, Object host) {
        ClassLoader loader = Launcher.class.getClassLoader();
        Properties options = new Properties();
        options.setProperty("python.import.site", "false");
        options.setProperty("python.cachedir.skip", "true");
        options.setProperty("python.console.encoding", "UTF-8");
        PySystemState.initialize(System.getProperties(), options, new String[] {""}, loader);

        PySystemState system = new PySystemState();
        system.setClassLoader(loader);
        system.path.insert(0, Py.fileSystemEncode(pythonZip));
        // Never closed: close() can hang the server, and the agent owns no thread or file that needs it.
        PythonInterpreter interpreter = new PythonInterpreter(null, system);
        interpreter.set("host", host);
        interpreter.exec("from utilityagent.server import attach; attach(host)");
    }
}
