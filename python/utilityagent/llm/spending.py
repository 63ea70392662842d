"""What has been spent on the model, across all villages, and the caps on it."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import threading
import time
from typing import Any, Callable, Dict, List, NamedTuple

import attr

from utilityagent.config import Settings
from utilityagent.util.errors import BadInput, OverBudget
from utilityagent.util.files import make_folder, read_json, replace_json
from utilityagent.util.text import number

FORMAT = 1
LEDGER = "spending.json"


@attr.s(frozen=True)
class Spend(object):
    """An amount of model use."""

    calls = attr.ib(default=0)  # type: int
    tokens = attr.ib(default=0)  # type: int
    money = attr.ib(default=0.0)  # type: float
    """In whatever currency the prices are."""

    def plus(self, other, times=1):
        # type: (Spend, int) -> Spend
        money = float("%.9f" % (self.money + times * other.money))
        return Spend(self.calls + times * other.calls, self.tokens + times * other.tokens, money)


Cap = NamedTuple("Cap", [("setting", str), ("unit", str), ("is_daily", bool), ("most", float)])


def caps_in(settings):
    # type: (Settings) -> List[Cap]
    spans = (("per-real-day", True), ("in-all", False))
    names = [("limits.%s-%s" % (unit, span), unit, daily) for unit in ("tokens", "money") for span, daily in spans]
    return [Cap(name, unit, daily, settings.by_key[name]) for name, unit, daily in names]


class Ledger(object):
    """A call is charged at its worst before it is made, and corrected afterward. So a crash never hides one."""

    def __init__(self, folder, now=time.time):
        # type: (str, Callable[[], float]) -> None
        self.folder = folder
        self._path = os.path.join(folder, LEDGER)
        self._now = now
        self._lock = threading.Lock()

    def today(self):
        # type: () -> Spend
        """Since midnight, UTC."""
        with self._lock:
            return self._read(self._date())["today"]

    def in_all(self):
        # type: () -> Spend
        with self._lock:
            return self._read(self._date())["in_all"]

    def reserve(self, worst, caps):
        # type: (Spend, List[Cap]) -> Callable[[Spend], None]
        """Raises `OverBudget`, or returns the function that takes what the call really cost."""
        with self._lock:
            date = self._date()
            spent = self._read(date)
            for cap in caps:
                _require_room(cap, spent["today" if cap.is_daily else "in_all"], worst)
            self._write(date, {span: it.plus(worst) for span, it in spent.items()})
        return lambda actual: self._correct(date, actual.plus(worst, -1))

    def _correct(self, charged_on, difference):
        # type: (str, Spend) -> None
        with self._lock:
            date = self._date()
            spent = self._read(date)
            for span in ("in_all", "today") if date == charged_on else ("in_all",):
                # The file may have been deleted since the charge.
                spent[span] = Spend(*(max(0, it) for it in attr.astuple(spent[span].plus(difference))))
            self._write(date, spent)

    def _date(self):
        # type: () -> str
        return "%04d-%02d-%02d" % time.gmtime(self._now())[:3]

    def _read(self, date):
        # type: (str) -> Dict[str, Spend]
        if not os.path.exists(self._path):
            return {"today": Spend(), "in_all": Spend()}
        try:
            saved = read_json(self._path, FORMAT)
            return {
                "today": _spend(saved["today"]) if saved["date"] == date else Spend(),
                "in_all": _spend(saved["in_all"]),
            }
        except BadInput as problem:
            cause = "%s" % problem
        except (KeyError, OverflowError, TypeError, ValueError):
            cause = "%s is damaged." % self._path
        raise BadInput("%s No call is made without it. Deleting it starts the count from nothing." % cause)

    def _write(self, date, spent):
        # type: (str, Dict[str, Spend]) -> None
        make_folder(os.path.dirname(self._path))
        replace_json(self._path, dict({span: attr.asdict(it) for span, it in spent.items()}, format=FORMAT, date=date))


def _spend(saved):
    # type: (Dict[str, Any]) -> Spend
    spend = Spend(int(saved["calls"]), int(saved["tokens"]), float(saved["money"]))
    if not all(0 <= figure < float("inf") for figure in attr.astuple(spend)):
        raise ValueError("such a figure would disable a cap")
    return spend


def _require_room(cap, spent, worst):
    # type: (Cap, Spend, Spend) -> None
    used, wanted = getattr(spent, cap.unit), getattr(worst, cap.unit)
    if wanted and used + wanted > cap.most:
        figures = (cap.setting, number(cap.most, 4), number(used, 4), number(wanted, 4))
        raise OverBudget(
            "No call was made: %s is %s, %s is spent, and the next call could take %s. " % figures
            + ("Raise it, or wait for midnight UTC." if cap.is_daily else "Raise it to go on.")
        )
