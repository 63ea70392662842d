"""A village that was adopted at some time, and what is saved of it beside its journal."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import itertools
import os
import re
import threading
from typing import Iterator, List, Optional

import attr

from utilityagent.agent.setup import Setup
from utilityagent.agent.village import Village
from utilityagent.config import Settings
from utilityagent.journal.jsonl import Record
from utilityagent.server.bridge import PaperVillageHost
from utilityagent.server.schedule import Schedule
from utilityagent.util.errors import BadInput, HostFault
from utilityagent.util.files import make_folder, read_json, replace_json
from utilityagent.util.geometry import Box, Position, block_of

FORMAT = 1

_FILE = "village.json"
_TREND_DAYS = 24


@attr.s(eq=False)
class AdoptedVillage(object):
    """It is open while it runs, and for the length of a visit, such as an undo."""

    folder = attr.ib()  # type: str
    name = attr.ib()  # type: str
    world_id = attr.ib()  # type: str
    world_name = attr.ib()  # type: str
    center = attr.ib(converter=block_of)  # type: Position
    running = attr.ib(default=False)  # type: bool
    paused = attr.ib(default=False)  # type: bool
    """By an admin. A paused village still counts as running."""
    trial = attr.ib(default=None)  # type: Optional[Record]
    wish = attr.ib(default=None)  # type: Optional[str]
    trend = attr.ib(factory=list)  # type: List[float]
    """Utility at the latest dawns, so that `status` need not read the journal."""
    schedule = attr.ib(factory=Schedule)  # type: Schedule

    host = attr.ib(default=None, init=False)  # type: PaperVillageHost
    village = attr.ib(default=None, init=False)  # type: Village
    setup = attr.ib(default=None, init=False)  # type: Optional[Setup]
    is_watched = attr.ib(default=False, init=False)  # type: bool
    """Whether it really runs."""
    fault = attr.ib(default=None, init=False)  # type: Optional[str]
    """Why it does not, if it should and its world is loaded."""
    visitors = attr.ib(default=0, init=False)  # type: int
    _saving = attr.ib(factory=threading.Lock, init=False)  # type: threading.Lock

    @staticmethod
    def load(folder):
        # type: (str) -> AdoptedVillage
        path = os.path.join(folder, _FILE)
        saved = read_json(path, FORMAT)
        saved.setdefault("name", os.path.basename(folder))
        try:
            saved["schedule"] = Schedule(**saved.get("schedule", {}))
            return AdoptedVillage(folder, **{key: value for key, value in saved.items() if _is_saved(key)})
        except (IndexError, TypeError, ValueError):
            raise BadInput("%s is damaged, so that village is left alone." % path)

    def save(self):
        # type: () -> None
        with self._saving:
            saved = {key: getattr(self, key) for key in attr.fields_dict(AdoptedVillage) if _is_saved(key)}
            make_folder(self.folder)
            saved.update(format=FORMAT, schedule=attr.asdict(self.schedule))
            replace_json(os.path.join(self.folder, _FILE), saved)

    @property
    def is_open(self):
        # type: () -> bool
        return self.host is not None and not self.host.is_stopped()

    @property
    def should_run(self):
        # type: () -> bool
        return self.running and not self.paused

    @contextlib.contextmanager
    def noting_faults(self):
        # type: () -> Iterator[None]
        try:
            yield
        except (BadInput, HostFault) as fault:
            self.fault = ("%s" % fault).partition("\n")[0]
            raise

    def box(self, settings):
        # type: (Settings) -> Box
        return Box.around(self.center, settings["village.radius"], settings["village.height"])

    def trial_days_left(self):
        # type: () -> Optional[int]
        trial = self.trial
        return None if trial is None else max(0, trial["first_day"] + trial["days"] - 1 - self.village.memory.day_count)

    def note_utility(self, utility):
        # type: (Optional[float]) -> None
        self.trend = (self.trend + ([] if utility is None else [utility]))[-_TREND_DAYS:]


def saved_folders(villages):
    # type: (str) -> List[str]
    names = sorted(os.listdir(villages)) if os.path.isdir(villages) else []
    return [os.path.join(villages, name) for name in names if os.path.isfile(os.path.join(villages, name, _FILE))]


def new_folder(villages, name):
    # type: (str, str) -> str
    """Its name is ASCII, because a JVM's file names may be unable to hold anything else."""
    stem = re.sub("[^A-Za-z0-9_-]", lambda found: "u%04x" % ord(found.group()), name)[:60]
    paths = (os.path.join(villages, stem + ("_%d" % copy if copy > 1 else "")) for copy in itertools.count(1))
    return next(path for path in paths if not os.path.exists(path))


def _is_saved(key):
    # type: (str) -> bool
    field = attr.fields_dict(AdoptedVillage).get(key)
    return field is not None and field.init and key != "folder"
