package org.utilityagent.standin;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The pipe to the world. Every question goes through here, which makes it the place to refuse other threads. */
final class Sandbox {
    final Meter meter;

    private final Gson gson = new Gson();
    private final Thread mainThread = Thread.currentThread();
    private final BufferedReader answers;
    private final PrintStream pipe;
    private final String world;

    /** Its questions are about the server itself. */
    Sandbox() {
        meter = new Meter();
        answers = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        pipe = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        world = "";
        System.setOut(System.err); // A stray print must not get into the pipe.
    }

    /** The same pipe, for questions about one world. */
    Sandbox(Sandbox server, String world) {
        meter = server.meter;
        answers = server.answers;
        pipe = server.pipe;
        this.world = world;
    }

    void requireMainThread(String action) {
        if (!Thread.currentThread().equals(mainThread)) {
            throw new IllegalStateException("Asynchronous " + action + "!");
        }
    }

    JsonElement ask(String question, Object... arguments) {
        requireMainThread(question);
        send(question, arguments);
        try {
            String answer = answers.readLine();
            if (answer == null) {
                System.exit(1); // The lab is gone, and the world with it.
            }
            return JsonParser.parseString(answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes to the console, from any thread. */
    void log(String line) {
        send("log", line);
    }

    private void send(String name, Object... arguments) {
        pipe.println(gson.toJson(Map.of("world", world, "name", name, "arguments", arguments)));
    }
}
