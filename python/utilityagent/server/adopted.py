"""A village that was adopted at some time, and what is saved of it beside its journal."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import itertools
import os
import re
import threading
from typing import Dict, Iterator, List, Optional

import attr

from utilityagent.agent.village import Village
from utilityagent.config import Settings
from utilityagent.journal.days import Day
from utilityagent.journal.parts import Trial
from utilityagent.planning.setup import Setup
from utilityagent.server.approval import Viewers
from utilityagent.server.bridge import PaperVillageHost
from utilityagent.server.players.petitions import Petitions
from utilityagent.server.schedule import Schedule
from utilityagent.util.codec import IN_MEMORY, OPTIONAL, Malformed, decode, fields_of
from utilityagent.util.errors import BadInput, HostFault
from utilityagent.util.files import make_folder, read_json, replace_json
from utilityagent.util.geometry import Box, Position, block_of

FORMAT = 1

_FILE = "village.json"
_TREND_DAYS = 24


@attr.s(eq=False)
class AdoptedVillage(object):
    """It is open while it runs, and for the length of a visit, such as an undo."""

    name = attr.ib(type=str)
    world_id = attr.ib(type=str)
    world_name = attr.ib(type=str)
    center = attr.ib(type=Position, converter=block_of)
    folder = attr.ib(default="", metadata=IN_MEMORY)  # type: str
    running = attr.ib(type=bool, default=False, metadata=OPTIONAL)
    paused = attr.ib(type=bool, default=False, metadata=OPTIONAL)
    """By an admin. A paused village still counts as running."""
    trial = attr.ib(type=Optional[Trial], default=None, metadata=OPTIONAL)
    wish = attr.ib(type=Optional[str], default=None, metadata=OPTIONAL)
    petitions = attr.ib(type=Petitions, factory=Petitions, metadata=OPTIONAL)
    trend = attr.ib(type=List[float], factory=list, metadata=OPTIONAL)
    """Utility at the latest dawns, so that `status` need not read the journal."""
    summary = attr.ib(type=Dict[str, str], factory=dict, metadata=OPTIONAL)
    """The values of its placeholders."""
    schedule = attr.ib(type=Schedule, factory=Schedule, metadata=OPTIONAL)
    viewers = attr.ib(type=Viewers, factory=Viewers, metadata=OPTIONAL)
    former_names = attr.ib(type=List[str], factory=list, metadata=OPTIONAL)
    """Their sections of config.yml still apply, so that a new name drops no setting."""
    is_found = attr.ib(type=bool, default=False, metadata=OPTIONAL)
    """Taken in by `adopt`, and so watched only while a player is near."""

    host = attr.ib(default=None, metadata=IN_MEMORY)  # type: PaperVillageHost
    village = attr.ib(default=None, metadata=IN_MEMORY)  # type: Village
    setup = attr.ib(default=None, metadata=IN_MEMORY)  # type: Setup
    """The latest. Its worker takes it up between two jobs, so a day ends under the settings that it began with."""
    chore = attr.ib(default="", metadata=IN_MEMORY)  # type: str
    """Long work that is no day, for `status`."""
    is_watched = attr.ib(default=False, metadata=IN_MEMORY)  # type: bool
    """Whether it really runs."""
    fault = attr.ib(default=None, metadata=IN_MEMORY)  # type: Optional[str]
    """Why it does not, if it should and its world is loaded."""
    visitors = attr.ib(default=0, metadata=IN_MEMORY)  # type: int
    _saving = attr.ib(factory=threading.Lock, init=False, metadata=IN_MEMORY)  # type: threading.Lock

    @staticmethod
    def load(folder):
        # type: (str) -> AdoptedVillage
        path = os.path.join(folder, _FILE)
        saved = dict({"name": os.path.basename(folder)}, **read_json(path, FORMAT))
        try:
            return attr.evolve(decode(AdoptedVillage, saved), folder=folder)
        except Malformed:
            raise BadInput("%s is damaged, so that village is left alone." % path)

    def save(self):
        # type: () -> None
        with self._saving:
            make_folder(self.folder)
            replace_json(os.path.join(self.folder, _FILE), dict(fields_of(self), format=FORMAT))

    def let_go(self):
        # type: () -> None
        """Frees the memory of one that is closed, once its worker has left."""
        if self.host is not None and not self.is_open and not self.host.is_busy():
            self.host = self.village = None  # type: ignore[assignment]

    @property
    def is_open(self):
        # type: () -> bool
        return self.host is not None and not self.host.is_stopped()

    @property
    def should_run(self):
        # type: () -> bool
        return self.running and not self.paused

    @property
    def always_runs(self):
        # type: () -> bool
        return self.should_run and not self.is_found

    @property
    def names(self):
        # type: () -> List[str]
        return self.former_names + [self.name]

    @property
    def waiting_day(self):
        # type: () -> Optional[Day]
        recent = self.village.memory.recent if self.is_watched else []
        return recent[-1] if recent and recent[-1].is_waiting else None

    @property
    def must_reopen(self):
        # type: () -> bool
        """The host was opened with its box, and with the least time between dawns."""
        settings = self.setup.settings
        return (self.host.box, self.host.dawn_gap) != (self.box(settings), settings.limits.ticks_between_dawns)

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
        return Box.around(self.center, settings.village.radius, settings.village.height)

    def trial_days_left(self):
        # type: () -> Optional[int]
        trial = self.trial
        return None if trial is None else max(0, trial.first_day + trial.days - 1 - self.village.memory.day_count)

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
