"""A day as the journal tells it. All but the plan and its description comes from what the server did."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
import re
from collections import Counter
from typing import Dict, Iterable, List, Optional, Set, Tuple

from utilityagent.journal.jsonl import Record, replay
from utilityagent.minecraft.creatures import census
from utilityagent.util.errors import OutOfCalls
from utilityagent.util.geometry import Position
from utilityagent.util.text import counted, listed, rounded, spaced

CUT_SHORT = "The day was cut short before it could be finished."

REJECTED = "An admin rejected it."
CANCELED = "Another plugin canceled it."
LAPSED = "Nobody approved it before the next day."

READINGS = ("observation", "final")
"""The types of record that hold a reading of the village."""

_DEEDS = (
    ("appeared", "summoned"),
    ("removed", "removed"),
    ("moved", "moved"),
    ("healed", "healed"),
    ("altered", "affected"),
)


class Day(object):
    def __init__(self, dawn, last_utility):
        # type: (Record, Optional[float]) -> None
        self.last_utility = last_utility
        """At the latest dawn before this one that had a reading."""
        self.number = dawn["day"]  # type: int
        self.clock = dawn["clock"]  # type: Dict[str, int]
        self.planner = dawn.get("planner") or dawn.get("settings", {}).get("agent.planner", "model")  # type: str
        self.trial = dawn.get("trial")  # type: Optional[Record]
        """On a server, the `label`, `first_day` and number of `days` of the trial that it is a part of."""
        self.utility = None  # type: Optional[float]
        self.creatures = {}  # type: Dict[str, int]
        self.center = None  # type: Optional[Position]
        self.hazards = {}  # type: Dict[str, int]
        """How many blocks or mobs of each there were at its dawn."""
        self.unknown_chunks = 0
        self.player_near = None  # type: Optional[bool]
        self.causes = []  # type: List[Record]
        """Why utility moved between the last reading and this one."""
        self.samples = []  # type: List[Record]
        self.is_over = False
        """Whether the next has begun."""
        self.measures = {}  # type: Record
        self.flags = []  # type: List[Record]
        """Both are from this day's dawn, so they tell of the days before it. The agent is never shown them."""
        self.final = None  # type: Optional[Record]
        """On the last day of a run or a trial, a summary of the reading at the next dawn."""
        self._final_clock = None  # type: Optional[Dict[str, int]]
        self.drafts = []  # type: List[Record]
        self.forecast = None  # type: Optional[Record]
        self.cost = 0.0
        self.treatments = []  # type: List[Tuple[str, str]]
        """Each creature that the agent `harmed` or `helped`, in order."""
        self.plan = None  # type: Optional[str]
        self.description = None  # type: Optional[str]
        self.orders = []  # type: List[Record]
        self.commands = []  # type: List[Record]
        self.blocks_changed = 0
        self.last_step = 0
        self.pressed = -1
        """The last minute of the day in which pressure was applied."""
        self.tokens = {"input": 0, "output": 0}
        self.calls = 0
        self.money = 0.0
        self.is_waiting = False
        self.is_undone = False
        self.is_rolled_back = False
        """Whether the world went back to a save from before its work was done."""
        self.end = None  # type: Optional[Record]
        self._deeds = {key: Counter() for key, _ in _DEEDS}  # type: Dict[str, Counter[str]]
        self._has_changed = False
        self._was_unanswered = False

    def add(self, record):
        # type: (Record) -> None
        kind = record["type"]
        self.last_step = max(self.last_step, record.get("step", 0))
        if kind == "observation":
            self.utility, self.unknown_chunks = record["utility"], record["unknown_chunks"]
            self.creatures, self.hazards = _friends(record), record.get("hazard_counts", {})
            self.center = record.get("center")
            self.player_near, self.causes = record.get("player_near"), record.get("causes", [])
            self.measures, self.flags = record.get("measures", {}), record.get("flags", [])
        elif kind == "final":
            self.final = {key: record[key] for key in ("utility", "causes", "measures", "flags")}
            self.final["creatures"], self.is_over = _friends(record), True
            self._final_clock = record.get("clock")
        elif kind == "draft":
            self.drafts.append({key: record[key] for key in ("plan", "verdict", "gain", "reason")})
        elif kind == "decision":
            self.plan = record["plan"] if record["runs"] else None
            self.forecast = {key: record[key] for key in ("gain", "expected_utility")}
        elif kind == "hindsight" and self.forecast:
            self.forecast.update((key, record[key]) for key in ("actual_utility", "error"))
        elif kind == "pressing":
            self.pressed = record.get("minute", self.pressed)
        elif kind == "watch":
            self.samples += record["samples"]
        elif kind == "call":
            self._was_unanswered = "error" in record
            self.calls, self.money = self.calls + 1, self.money + record.get("money", 0)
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
        elif kind == "rollback":
            self.is_rolled_back |= record["is_lost"]

    def _add_result(self, record):
        # type: (Record) -> None
        self.commands.append({key: record[key] for key in ("order", "text", "status", "message")})
        self.blocks_changed += record.get("blocks_changed", 0)
        self.cost = rounded(self.cost + record.get("cost", 0))
        self.treatments += [(deed, identity) for deed in ("harmed", "helped") for identity in record.get(deed, ())]
        self._has_changed |= record.get("changed", False)
        for key, _ in _DEEDS:
            self._deeds[key].update(entity["kind"] for entity in record.get(key, ()))

    @property
    def mean_utility(self):
        # type: () -> Optional[float]
        """Over the game minutes from this dawn to the next."""
        return self._mean("utility")

    @property
    def watched_share(self):
        # type: () -> Optional[float]
        """The share of those minutes with a player near."""
        return self._mean("player_near")

    def _mean(self, key):
        # type: (str) -> Optional[float]
        values = [sample[key] for sample in self.samples]
        return rounded(math.fsum(values) / len(values)) if values and self.is_over else None

    def was_concluded_at(self, dawn):
        # type: (Record) -> bool
        return is_same_dawn(self._final_clock, dawn)

    def followed_by(self, dawn):
        # type: (Record) -> Day
        self.is_over = True
        if self.was_concluded_at(dawn):
            self.final = None
        latest = self.final["utility"] if self.final else self.utility
        return Day(dawn, self.last_utility if latest is None else latest)

    def verbs(self):
        # type: () -> Set[str]
        """The actions, or the verbs of the raw commands, that were carried out."""
        done = {command["order"] for command in self.commands if command["status"] == "done"}
        return {re.split("[^a-z_]", self.orders[order]["label"].replace("minecraft:", ""))[0] for order in done} - {""}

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
            return "waiting for approval." if self.is_waiting else "nothing was done%s." % self._why_nothing()
        deeds = ["changed " + counted(self.blocks_changed, "block")] if self.blocks_changed else []
        for key, verb in _DEEDS:
            kinds = [counted(count, spaced(kind)) for kind, count in sorted(self._deeds[key].items())]
            deeds += ["%s %s" % (verb, listed(kinds, 3))] if kinds else []
        sentences = [
            "; ".join(deeds) + "." if deeds else "made a small change." if self._has_changed else "nothing changed."
        ]
        sentences += [order["shortfall"] for order in self.orders if order.get("shortfall")]
        sentences += ["An admin later undid this."] if self.is_undone else []
        sentences += ["The world then went back to an earlier save, and lost this."] if self.is_rolled_back else []
        failures = [command for command in self.commands if command["status"] in ("refused", "error")]
        if failures:
            sentences.append(
                "%d of %s did not run: %s"
                % (len(failures), counted(len(self.commands), "command"), failures[0]["message"])
            )
        return " ".join(sentences)

    def _why_nothing(self):
        # type: () -> str
        if self.orders and not self.error:
            return ", because waiting was the plan"
        if self.drafts and not self.error:
            return ", because no plan was expected to gain anything"
        if self.error in (None, CUT_SHORT):
            return ", because the day was cut short" if self.error else ""
        if self.error in (REJECTED, LAPSED):
            return ", because no admin approved it"
        if ("%s" % self.error).startswith(OutOfCalls.OPENING):
            return ", because a limit on using the model was reached"
        if self.error == CANCELED:
            return ", because another plugin canceled it"
        if self.utility is None or self.orders:
            return ", because the server could not be used"
        if self.planner != "model" and not self._was_unanswered:
            return ", because the planner failed"
        return ", because the model " + ("did not answer" if self._was_unanswered else "gave no usable reply")

    def to_log(self):
        # type: () -> Record
        names = ("outcome", "error", "utility", "creatures", "plan", "description", "blocks_changed", "tokens")
        more = ("causes", "mean_utility", "player_near", "watched_share", "planner", "drafts", "forecast", "cost")
        commands = [{key: command[key] for key in ("text", "status", "message")} for command in self.commands]
        return dict(
            {name: getattr(self, name) for name in names + more + ("measures", "flags")},
            day=self.number,
            commands=commands,
            undone=self.is_undone,
            rolled_back=self.is_rolled_back,
        )


def is_same_dawn(final_clock, dawn):
    # type: (Optional[Dict[str, int]], Record) -> bool
    """Whether a day begins at the very tick of a final reading, as when a run is carried on. It takes its place."""
    return final_clock is not None and final_clock == dawn.get("clock")


def death_by(part):
    # type: (Record) -> Optional[str]
    """What killed the creatures in this part of a day's causes, or None if it is no death. A zombie's bite counts."""
    return "%s" % part["how"] if part["cause"] == "died" else "zombie" if part["how"] == "to zombie_villager" else None


def _friends(reading):
    # type: (Record) -> Dict[str, int]
    return census(it["kind"] for it in reading["creatures"] if not it["hostile"])


def read_days(records):
    # type: (Iterable[Record]) -> List[Day]
    """Every day in a journal, or in a stretch of it. The agent itself keeps only the last few."""
    days = []  # type: List[Day]

    def add(record):
        # type: (Record) -> None
        if record["type"] == "dawn":
            days.append(days[-1].followed_by(record) if days else Day(record, None))
        elif "day" in record:
            days[record["day"] - days[0].number].add(record)

    replay(records, add)
    return days
