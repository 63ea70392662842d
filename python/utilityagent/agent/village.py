"""One village: all that a day is given. There is no state outside this."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Optional

from utilityagent.journal.days import Day
from utilityagent.journal.journal import StoredJournal
from utilityagent.llm.metering import MeteredModel, Model
from utilityagent.llm.spending import Ledger, caps_in
from utilityagent.observation.looking import look
from utilityagent.planning.setup import Setup
from utilityagent.world.host import VillageHost
from utilityagent.world.view import View


class Village(object):
    """Only this package takes it whole. The stages are handed the parts that they need."""

    def __init__(self, host, setup, journal, model):
        # type: (VillageHost, Setup, StoredJournal, Model) -> None
        self.host, self.setup, self.journal, self.model = host, setup, journal, model
        self.settings, self.memory = setup.settings, journal.memory
        self.activity = None  # type: Optional[str]
        """What the day in progress is doing, for `status`."""

    @staticmethod
    def open(host, setup, folder, ledger=None):
        # type: (VillageHost, Setup, str, Optional[Ledger]) -> Village
        """Villages that share their caps are given one ledger."""
        return Village.metered(host, setup, StoredJournal(folder), ledger or Ledger(folder))

    @staticmethod
    def metered(host, setup, journal, ledger):
        # type: (VillageHost, Setup, StoredJournal, Ledger) -> Village
        """With the model of its settings."""
        model = MeteredModel(setup.settings, ledger, caps_in(setup.settings), host.is_stopped)
        return Village(host, setup, journal, model)

    @property
    def today(self):
        # type: () -> Day
        return self.journal.today

    def look(self):
        # type: () -> View
        return look(self.host, self.setup.ids, self.memory.state)
