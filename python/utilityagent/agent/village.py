"""One village: its host, setup and folder, and the agent's memory of it. There is no state outside this."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Any, List, Optional, Tuple

from utilityagent.agent.setup import Setup
from utilityagent.guard import Limits
from utilityagent.journal.checkpoint import remember, save_when_due
from utilityagent.journal.days import Day, read_days
from utilityagent.journal.jsonl import JOURNAL, Journal
from utilityagent.llm.metering import MeteredModels, Send
from utilityagent.llm.spending import Ledger, caps_in
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity, VillageHost
from utilityagent.world.view import View


class Village(object):
    def __init__(self, host, setup, folder, ledger=None):
        # type: (VillageHost, Setup, str, Optional[Ledger]) -> None
        """Raises `BadInput` if the journal cannot be used. It writes nothing.

        Villages that share their caps are given one ledger. Otherwise it is in the village's own folder.
        """
        self.setup = setup
        self.settings, self.ids, self.guard, self.ethics = setup.settings, setup.ids, setup.guard, setup.ethics
        self.host = host
        self.folder = folder
        self.journal = Journal(os.path.join(folder, JOURNAL))
        self.memory = remember(self.journal)
        self.activity = None  # type: Optional[str]
        """What the day in progress is doing, for `status`."""
        self.ledger = ledger or Ledger(folder)
        self.send = lambda stage, prompt, schema: self.models().send(stage, prompt, schema)  # type: Send
        """An experiment and a replay put their own in its place."""
        self._models = None  # type: Optional[MeteredModels]

    @property
    def today(self):
        # type: () -> Day
        return self.memory.recent[-1]

    def models(self):
        # type: () -> MeteredModels
        if self._models is None:
            self._models = MeteredModels(self.settings, self.ledger, caps_in(self.settings), self.host.is_stopped)
        return self._models

    def allowance(self):
        # type: () -> Limits
        return Limits(self.settings, self.memory.state.balance)

    def look(self):
        # type: () -> Tuple[View, Grid]
        grid = self.host.blocks()
        return self.view(grid, self.host.entities()), grid

    def view(self, grid, entities):
        # type: (Grid, List[Entity]) -> View
        state = self.memory.state
        return View(self.ids, self.host.box.center, grid, entities, state.creations(), state.roster)

    def days(self, first, last):
        # type: (int, int) -> List[Day]
        """From the journal, which is read from the first of them on."""
        first = max(1, first)
        return read_days(it for it in self.journal.read(from_day=first) if first <= it["day"] <= last)

    def record(self, record_type, **fields):
        # type: (str, Any) -> None
        """A record belongs to today unless it names its day."""
        record = dict({"type": record_type, "day": self.memory.day_count}, **fields)
        self.journal.append(record)
        self.memory.add(record)
        if record_type == "dawn":
            save_when_due(self.journal, self.memory, record)
