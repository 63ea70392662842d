"""One village: its host, settings and folder, and the agent's memory of it. There is no state outside this."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Any, List, Optional, Tuple

from utilityagent.days import Day, read_days
from utilityagent.game.ids import Ids
from utilityagent.grid import Grid
from utilityagent.guard import Guard
from utilityagent.host import Entity, Host
from utilityagent.journal import JOURNAL, Journal
from utilityagent.memory import Memory
from utilityagent.model import Model
from utilityagent.settings import Settings
from utilityagent.templates import Templates
from utilityagent.view import View


class Village(object):
    def __init__(self, host, settings, folder, prompts_folder=None):
        # type: (Host, Settings, str, Optional[str]) -> None
        """Raises `BadInput` if the settings, the prompts or the journal cannot be used. It writes nothing."""
        self.host = host
        self.settings = settings
        self.folder = folder
        self.ids = Ids(host.version)
        self.guard = Guard(settings, self.ids)
        self.templates = Templates(settings, prompts_folder)
        self.journal = Journal(os.path.join(folder, JOURNAL))
        self.memory = Memory(self.journal.read())
        self.activity = None  # type: Optional[str]
        """What the day in progress is doing, for `status`."""
        self._model = None  # type: Optional[Model]

    @property
    def today(self):
        # type: () -> Day
        return self.memory.recent[-1]

    def model(self):
        # type: () -> Model
        if self._model is None:
            self._model = Model(self.settings, self.host.is_stopped)
        return self._model

    def look(self):
        # type: () -> Tuple[View, Grid]
        grid = self.host.blocks()
        return self.view(grid, self.host.entities()), grid

    def view(self, grid, entities):
        # type: (Grid, List[Entity]) -> View
        return View(self.ids, self.host.box.center, grid, entities, self.memory.works())

    def all_days(self):
        # type: () -> List[Day]
        """Reads the whole journal."""
        return read_days(self.journal.read())

    def record(self, record_type, **fields):
        # type: (str, Any) -> None
        """A record belongs to today unless it names its day."""
        record = dict({"type": record_type, "day": self.memory.day_count}, **fields)
        self.journal.append(record)
        self.memory.add(record)
