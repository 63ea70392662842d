package org.utilityagent.pyspigot.inner;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.python.core.Py;
import org.python.core.PyBaseCode;
import org.python.core.PyException;
import org.python.core.PyFunction;
import org.python.core.PyObject;
import org.python.core.PyStringMap;
import org.python.core.PySystemState;
import org.python.util.PythonInterpreter;

/** A project's life, in the order of PySpigot 0.9.1 or of its 0.10.0 snapshot. A hook is given this as its script. */
public final class Project {
    /** The part of a script's logger that we use. */
    public record Log(Logger logger) {
        public void info(String line) {
            logger.info(line);
        }

        public void error(String line) {
            logger.severe(line);
        }
    }

    private final Path folder;
    private final PythonInterpreter interpreter;
    private final boolean isSnapshot;
    private final Logger logger;

    Project(Path folder, PySystemState state, boolean isSnapshot, Logger logger) {
        this.folder = folder;
        this.isSnapshot = isSnapshot;
        this.logger = logger;
        interpreter = new PythonInterpreter(null, state);
        interpreter.set("logger", getLogger());
    }

    public Path getPath() {
        return folder;
    }

    public Log getLogger() {
        return new Log(logger);
    }

    /** A project that raises or exits is closed without its stop hook. */
    boolean load() {
        Path main = folder.resolve("main.py");
        try (InputStream source = Files.newInputStream(main)) {
            if (isSnapshot) {
                runApart("decorators.py");
            }
            interpreter.execfile(source, main.toString());
            callHooks("start");
            return true;
        } catch (PyException e) {
            if (!e.match(Py.SystemExit)) {
                logger.severe(e.toString());
            }
            runApart("threading_patch.py");
            interpreter.close();
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void unload() {
        runApart("threading_patch.py");
        callHooks("stop");
        interpreter.close();
    }

    /** Both releases call a function of this name. The snapshot warns of it, and then calls those that are marked. */
    private void callHooks(String name) {
        List<PyFunction> hooks = new ArrayList<>();
        if (interpreter.get(name) instanceof PyFunction named) {
            hooks.add(named);
            if (isSnapshot) {
                logger.warning("A hook named " + name + " is deprecated");
            }
        }
        for (PyObject value : ((PyStringMap) interpreter.getLocals()).values().asIterable()) {
            if (isSnapshot && value instanceof PyFunction marked && marked.__findattr__(name + "_function") != null) {
                hooks.add(marked);
            }
        }
        for (PyFunction hook : hooks) {
            Py.setSystemState(interpreter.getSystemState());
            boolean wantsScript = ((PyBaseCode) hook.__code__).co_argcount > 0;
            hook.__call__(wantsScript ? new PyObject[] {Py.java2py(this)} : Py.EmptyObjects);
        }
    }

    /** In the project's state, but not among its globals. */
    private void runApart(String resource) {
        try (InputStream source = Project.class.getResourceAsStream(resource)) {
            new PythonInterpreter(null, interpreter.getSystemState())
                    .exec(new String(source.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
