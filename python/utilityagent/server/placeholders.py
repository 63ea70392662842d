"""What PlaceholderAPI is given of each village, for scoreboards, holograms and the like."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
import threading
from typing import Dict, List, Optional

from utilityagent.journal.days import Day
from utilityagent.messages.orders import deed_and_reason
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import ServerHost
from utilityagent.util.text import capitalized, lowered, plain, precise

_UNKNOWN = {"day": "0", "utility": "-", "residents": "-", "villagers": "-", "last_action": "-"}
_MARKUP = re.compile("[%&<>{}\\\\]")
"""Other plugins read these as colors, tags and further placeholders."""
_LONGEST_ACTION = 80


class Placeholders(object):
    """Any thread may call it."""

    def __init__(self, server, villages):
        # type: (ServerHost, List[AdoptedVillage]) -> None
        self._server, self._villages = server, villages
        self._published = {}  # type: Dict[str, str]
        self._lock = threading.Lock()

    def note(self, adopted):
        # type: (AdoptedVillage) -> List[str]
        """On its worker. They are saved, so that a village that is paused has them without its journal being read."""
        summary = summed_up(adopted.village.memory.recent, adopted.summary)
        if summary != adopted.summary and adopted in self._villages:
            adopted.summary = summary
            self.publish()
            adopted.save()
        return []

    def publish(self):
        # type: () -> None
        with self._lock:
            values = by_placeholder(list(self._villages))
            if values != self._published:
                self._server.publish(values)
                self._published = values


def summed_up(days, earlier):
    # type: (List[Day], Dict[str, str]) -> Dict[str, str]
    """What these last few days do not tell stays as it was."""
    summary = dict(earlier)
    for day in days:
        summary["day"] = "%d" % day.number
        if day.utility is not None:
            summary["utility"] = precise(day.utility)
            summary["residents"] = "%d" % sum(day.creatures.values())
            summary["villagers"] = "%d" % day.creatures.get("villager", 0)
        action = _action_of(day)
        if action:
            summary["last_action"] = action
    return summary


def by_placeholder(villages):
    # type: (List[AdoptedVillage]) -> Dict[str, str]
    """A lone village needs no name."""
    return {
        prefix + field: adopted.summary.get(field, unknown)
        for adopted in villages
        for prefix in [lowered(adopted.name) + "_"] + [""] * (len(villages) == 1)
        for field, unknown in _UNKNOWN.items()
    }


def _action_of(day):
    # type: (Day) -> Optional[str]
    """In our words for the first order that changed something, and never the model's."""
    changed = [day.orders[it.order] for it in day.results if it.changed]
    if not changed:
        return None
    deed = plain(_MARKUP.sub("", capitalized(deed_and_reason(changed[0])[0])), _LONGEST_ACTION)
    return deed + " (undone)" * (day.is_undone or day.is_rolled_back)
