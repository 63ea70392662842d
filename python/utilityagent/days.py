"""A day as the journal tells it. All but the plan and its description comes from what the server did."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, List, Optional

from utilityagent.journal import Record
from utilityagent.observe import census
from utilityagent.text import counted, listed, spaced

CUT_SHORT = "The day was cut short before it could be finished."

_DEEDS = (
    ("appeared", "summoned"),
    ("removed", "removed"),
    ("moved", "moved"),
    ("healed", "healed"),
    ("altered", "affected"),
)


class Day(object):
    def __init__(self, dawn):
        # type: (Record) -> None
        self.number = dawn["day"]  # type: int
        self.clock = dawn["clock"]  # type: Dict[str, int]
        self.utility = None  # type: Optional[float]
        self.creatures = {}  # type: Dict[str, int]
        self.unknown_chunks = 0
        self.plan = None  # type: Optional[str]
        self.description = None  # type: Optional[str]
        self.orders = []  # type: List[Record]
        self.commands = []  # type: List[Record]
        self.blocks_changed = 0
        self.tokens = {"input": 0, "output": 0}
        self.is_waiting = False
        self.is_undone = False
        self.end = None  # type: Optional[Record]
        self._deeds = {key: Counter() for key, _ in _DEEDS}  # type: Dict[str, Counter[str]]
        self._has_changed = False

    def add(self, record):
        # type: (Record) -> None
        kind = record["type"]
        if kind == "observation":
            self.utility, self.unknown_chunks = record["utility"], record["unknown_chunks"]
            self.creatures = census(it["kind"] for it in record["creatures"] if not it["hostile"])
        elif kind == "call":
            for key, count in record.get("tokens", {}).items():
                self.tokens[key] += count
        elif kind == "plan":
            self.plan = record["text"]
        elif kind == "intent":
            self.description, self.orders, self.is_waiting = record["description"], record["orders"], record["waits"]
        elif kind == "approval":
            self.is_waiting = False
        elif kind == "result":
            self._add_result(record)
        elif kind == "end":
            self.end, self.is_waiting = record, False
        elif kind == "undone":
            self.is_undone = True

    def _add_result(self, record):
        # type: (Record) -> None
        self.commands.append({key: record[key] for key in ("order", "text", "status", "message")})
        self.blocks_changed += record.get("blocks_changed", 0)
        self._has_changed |= record.get("changed", False)
        for key, _ in _DEEDS:
            self._deeds[key].update(entity["kind"] for entity in record.get(key, ()))

    @property
    def error(self):
        # type: () -> Optional[str]
        return self.end["error"] if self.end else None if self.is_waiting else CUT_SHORT

    @property
    def outcome(self):
        # type: () -> str
        return self.end["outcome"] if self.end else "skipped" if self.is_waiting else self.judge(CUT_SHORT)

    def judge(self, error):
        # type: (Optional[str]) -> str
        statuses = {command["status"] for command in self.commands}
        if self._has_changed:
            return "acted"
        if error or statuses - {"refused"} == {"error"}:
            return "failed"
        return "refused" if statuses == {"refused"} else "no-effect"

    def result(self):
        # type: () -> str
        """A sentence or two for tomorrow's prompt and for the admins. An error's own text is never in it."""
        if self.outcome in ("failed", "skipped") and not self.commands:
            return "waiting for approval." if self.is_waiting else "nothing was done."
        deeds = ["changed " + counted(self.blocks_changed, "block")] if self.blocks_changed else []
        for key, verb in _DEEDS:
            kinds = [counted(count, spaced(kind)) for kind, count in sorted(self._deeds[key].items())]
            deeds += ["%s %s" % (verb, listed(kinds, 3))] if kinds else []
        sentences = [
            "; ".join(deeds) + "." if deeds else "made a small change." if self._has_changed else "nothing changed."
        ]
        sentences += ["An admin later undid this."] if self.is_undone else []
        failures = [command for command in self.commands if command["status"] in ("refused", "error")]
        if failures:
            sentences.append(
                "%d of %s did not run: %s"
                % (len(failures), counted(len(self.commands), "command"), failures[0]["message"])
            )
        return " ".join(sentences)

    def to_log(self):
        # type: () -> Record
        names = ("outcome", "error", "utility", "creatures", "plan", "description", "blocks_changed", "tokens")
        commands = [{key: command[key] for key in ("text", "status", "message")} for command in self.commands]
        return dict(
            {name: getattr(self, name) for name in names}, day=self.number, commands=commands, undone=self.is_undone
        )
