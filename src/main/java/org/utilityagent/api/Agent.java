package org.utilityagent.api;

/** The Python side. It has one method, so any Jython can pass a plain function where an agent is wanted. */
@FunctionalInterface
public interface Agent {
    /**
     * Handles one event, given as a JSON object with a {@code type}. Never called on the main thread: a village's
     * events come on its own worker, and all others on the control lane.
     */
    void handle(String event);
}
