"""Runs a user's Python, so that each fault names its line and no loop runs for ever.

This is no sandbox. The file has all the power of the server's own process, as any plugin does.
"""

from __future__ import absolute_import, division, print_function, unicode_literals
import __future__

import os
import re
import sys
import time
import traceback
from typing import Any, Callable, Dict, Tuple

from utilityagent.util.errors import ExtensionFault, Problem
from utilityagent.util.files import read_text
from utilityagent.util.text import plain

_CODING = re.compile(r"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?)coding")
# So that a file means the same on both interpreters.
_FUTURE = sum(
    getattr(__future__, name).compiler_flag
    for name in ("absolute_import", "division", "print_function", "unicode_literals")
)
_CATCH_ALL = re.compile(r"^[ \t]*except[ \t]*(?:BaseException\b[^:\n]*)?:", re.MULTILINE)
_PYTHON_3 = re.compile(
    r"""\b[fF][rR]?["']|:=|->|\bdef\s+\w+\([^)]*(?:\w\s*:|\*\s*,)"""
    r"|^\s*\w+\s*:\s*\w[\w\[\], ]*=|[\[{]\s*\*\w|[0-9]_[0-9]"
    r"|\b(?:async|await|nonlocal|yield\s+from|raise\s.+\sfrom|match\s+\w+:)"
    r"|\b(?:dataclasses|pathlib|statistics|secrets|lru_cache|accumulate|pairwise|removeprefix|removesuffix)\b"
    r"|\bmath\.(?:inf|nan|tau|log2|isclose|isfinite|prod|dist|gcd|comb|cbrt)\b|\b(?:min|max)\(.*default\s*="
)

_Faults = (Exception, SystemExit)  # type: Tuple[Any, ...]
if sys.version_info[0] == 2:
    from java.lang import Throwable

    _Faults += (Throwable,)


class _Runaway(BaseException):
    """Not an `Exception`, so that the loop's own handlers let it through."""


class UserFile(object):
    """One extension's source."""

    def __init__(self, path):
        # type: (str) -> None
        self.name = os.path.basename(path)
        self._source = read_text(path)
        # Jython makes a class from the file's name, so that cannot be the real one, which may be in any script.
        self._label = str("user_file_%d.py" % id(self))

    def run(self, seconds):
        # type: (float) -> Dict[str, Any]
        """Returns what it defines."""
        for handler in _CATCH_ALL.finditer(self._source):
            line = self._source[: handler.end()].count("\n") + 1
            raise self._at(line, "write `except Exception:`, because this would also catch the stop to a runaway loop")
        try:
            # Python 2 refuses a coding line in text that is already decoded.
            code = compile(_CODING.sub(r"\1", self._source) + "\n", self._label, "exec", _FUTURE, True)
        except SyntaxError as error:
            raise self._at(error.lineno or 1, "this is not valid Python: %s" % plain(error.msg, 100))
        except (TypeError, ValueError):
            raise ExtensionFault("%s is not Python source." % self.name)
        except _Faults:  # Each interpreter gives up in a way of its own.
            raise ExtensionFault("%s is nested too deeply, or has too long a function, to compile." % self.name)
        names = {str("__name__"): str("extension")}  # type: Dict[str, Any]
        self.call(seconds, eval, code, names)
        return names

    def call(self, seconds, function, *arguments):
        # type: (float, Callable[..., Any], Any) -> Any
        deadline, usual = time.time() + seconds, sys.gettrace()

        def trace(frame, event, argument):
            # type: (Any, str, Any) -> Any
            if frame.f_code.co_filename != self._label:
                return None
            if event == "call" and sys.version_info[0] > 2:  # CPython reports no new line for `while True: pass`.
                frame.f_trace_opcodes = True
            if event in ("line", "opcode") and time.time() > deadline:
                raise _Runaway()
            return trace

        sys.settrace(trace)
        try:
            try:
                return function(*arguments)
            finally:
                sys.settrace(usual)
        except Problem:
            raise
        except _Runaway:
            raise self._at(self._last_line(function), "it was still running after %g s, so it was stopped" % seconds)
        except _Faults as error:
            raise self._at(self._last_line(function), "%s: %s" % (type(error).__name__, plain(_words(error), 160)))

    def fault(self, function, why):
        # type: (Callable[..., Any], str) -> ExtensionFault
        return self._at(_first_line(function), why)

    def _last_line(self, function):
        # type: (Callable[..., Any]) -> int
        lines = [entry[1] for entry in traceback.extract_tb(sys.exc_info()[2]) if entry[0] == self._label]
        return lines[-1] or 1 if lines else _first_line(function)

    def _at(self, line, why):
        # type: (int, str) -> ExtensionFault
        text = "".join(self._source.split("\n")[line - 1 : line])
        is_too_new = sys.version_info[0] == 2 and _PYTHON_3.search(text)
        advice = " The server runs Python 2.7, and this line needs Python 3." if is_too_new else ""
        return ExtensionFault("%s, line %d: %s.%s" % (self.name, line, why.rstrip("."), advice))


def _first_line(function):
    # type: (Callable[..., Any]) -> int
    return int(function.__code__.co_firstlineno) if hasattr(function, "__code__") else 1


def _words(error):
    # type: (Any) -> str
    try:
        return "%s" % error
    except UnicodeError:
        return repr(error)
