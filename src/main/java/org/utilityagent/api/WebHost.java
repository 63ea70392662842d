package org.utilityagent.api;

import java.io.IOException;

/** An HTTP listener, and what the server knows of those who hold links to it. Never call it on the main thread. */
public interface WebHost {
    /** Answers requests, on several threads at once. */
    @FunctionalInterface
    interface Site {
        /**
         * The request is JSON: {@code method}, {@code path}, {@code query}, {@code headers}, {@code peer} and, unless it
         * is too large, {@code body}. The answer is JSON with {@code status} and {@code headers}, and then the body, one
         * character for each byte.
         */
        String[] answer(String request);
    }

    /** Takes the place of any earlier listener, and returns the port. */
    int listen(String address, int port, int mostBodyBytes, Site site) throws IOException;

    /** Frees the port, and stops following anybody. */
    void close();

    /** Reads these permissions of these players now, and then once a second. It waits for a tick. */
    void follow(String[] players, String[] permissions);

    /**
     * The last reading of a player who is followed, or else null. It is JSON: {@code name}, {@code is_online}, {@code
     * is_operator}, {@code is_banned}, and the {@code permissions} that they had when they were last online.
     */
    String standing(String player);
}
