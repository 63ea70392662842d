package org.python.jline.console;

/** We ship no JLine, but Jython compares each Java exception that passes through Python with this one. Never thrown. */
public final class UserInterruptException extends RuntimeException {
    private UserInterruptException() {}
}
