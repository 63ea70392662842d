"""The villages on this server: which are known, and the opening and closing of each. Control lane only."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
import os
import time
from typing import Callable, List, Optional, Sequence

import attr

from utilityagent.agent.village import Village
from utilityagent.journal.parts import Trial
from utilityagent.llm.profile import check_model
from utilityagent.llm.spending import Ledger
from utilityagent.messages import chat
from utilityagent.planning.setup import Setup
from utilityagent.server.adopted import AdoptedVillage, new_folder
from utilityagent.server.adoption.mandate import Mandate
from utilityagent.server.bridge import ServerHost
from utilityagent.server.config import Config, ConfigSnapshot
from utilityagent.server.players.letters import Letters
from utilityagent.server.players.words import VILLAGE_REMOVED
from utilityagent.server.sprint import Sprint
from utilityagent.util.errors import BadInput
from utilityagent.util.files import make_folder
from utilityagent.util.geometry import Box, distance
from utilityagent.util.text import lowered
from utilityagent.world.host import Clock

_WIND_DOWN_SECONDS = 5


class Registry(object):
    """It starts, pauses and stops them."""

    def __init__(self, server, on_open):
        # type: (ServerHost, Callable[[AdoptedVillage], None]) -> None
        self.server = server
        self.folder = os.path.join(server.folder, "villages")
        self.villages = []  # type: List[AdoptedVillage]
        self.config = Config(server.folder, lambda: server.describe().version)
        self.ledger = Ledger(server.folder)
        self.letters = Letters(server)
        self.sprint = Sprint(server, self.villages)
        self._on_open = on_open

    def named(self, name):
        # type: (str) -> Optional[AdoptedVillage]
        return next((adopted for adopted in self.villages if lowered(adopted.name) == lowered(name)), None)

    def choose(self, world_id, position):
        # type: (Optional[str], Optional[Sequence[float]]) -> AdoptedVillage
        """The village that a verb with no name means."""
        if not self.villages:
            raise BadInput(chat.NO_VILLAGE)
        nearby = [adopted for adopted in self.villages if adopted.world_id == world_id]
        if position and nearby:
            here = [adopted for adopted in nearby if adopted.is_watched and adopted.host.box.contains(position)]
            return min(here or nearby, key=lambda adopted: distance(adopted.center, position or ()))
        likely = [adopted for adopted in self.villages if adopted.running] or self.villages
        if len(likely) > 1:
            raise BadInput(chat.WHICH_VILLAGE % ", ".join(adopted.name for adopted in likely))
        return likely[0]

    def has_world(self, adopted):
        # type: (AdoptedVillage) -> bool
        return any(world.id == adopted.world_id for world in self.server.describe().worlds)

    def require_room(self, world_id, box, but=None):
        # type: (str, Box, Optional[AdoptedVillage]) -> None
        for other in self.villages:
            if other is not but and other.is_watched and other.world_id == world_id and other.host.box.overlap(box):
                raise BadInput(chat.OVERLAPS % other.name)

    def start(self, adopted, setup, trial=None):
        # type: (AdoptedVillage, Setup, Optional[Trial]) -> None
        """Afresh, from now."""

        def begin():
            # type: () -> Clock
            adopted.is_found = False
            adopted.trial = trial and attr.evolve(trial, first_day=adopted.village.memory.day_count + 1)
            return adopted.host.clock()

        self._watch(adopted, setup, begin)

    def carry_on(self, adopted, setup):
        # type: (AdoptedVillage, Setup) -> None
        """The clock of the last dawn tells whether another has come since."""

        def last_dawn():
            # type: () -> Clock
            days = [day for day in adopted.village.memory.recent if not day.is_unwound]
            return adopted.schedule.clock or (days[-1].clock if days else adopted.host.clock())

        self._watch(adopted, setup, last_dawn)

    def reopen(self, adopted, is_at_dawn):
        # type: (AdoptedVillage, bool) -> None
        """A dawn that is being greeted must not be noticed again."""
        if adopted.is_found:  # It wakes again once its new box is known to generate no chunk.
            self.close(adopted)
            return
        with adopted.noting_faults():
            if is_at_dawn:
                self._watch(adopted, adopted.setup, lambda: adopted.host.clock())
            else:
                self.carry_on(adopted, adopted.setup)

    def take_up_setup(self, adopted):
        # type: (AdoptedVillage) -> None
        """On its own worker, between two jobs."""
        old, setup = adopted.village, adopted.setup
        if old.setup is not setup:
            adopted.village = Village.metered(old.host, setup, old.journal, self.ledger)

    def _watch(self, adopted, setup, first_reading):
        # type: (AdoptedVillage, Setup, Callable[[], Clock]) -> None
        self.require_room(adopted.world_id, adopted.box(setup.settings), but=adopted)
        self.open(adopted, setup)
        try:
            if setup.needs_model:
                check_model(setup.settings)
            clock = first_reading()
            self.villages += [] if adopted in self.villages else [adopted]
            adopted.host.watch_for_dawn(clock, setup.settings.limits.ticks_between_dawns)
            adopted.running, adopted.paused, adopted.fault, adopted.is_watched = True, False, None, True
            adopted.save()
        except Exception:
            self.close(adopted)
            raise

    def open(self, adopted, setup):
        # type: (AdoptedVillage, Setup) -> None
        self.wind_down(adopted)
        if not self.has_world(adopted):
            raise BadInput(chat.WORLD_NOT_LOADED % (adopted.name, adopted.world_name))
        host = self.server.open(adopted.name, adopted.world_id, adopted.box(setup.settings))
        try:
            village = Village.open(host, setup, adopted.folder, self.ledger)
        except Exception:
            host.close()
            raise
        adopted.host, adopted.village, adopted.setup, adopted.visitors = host, village, setup, 0
        self._on_open(adopted)

    def wind_down(self, adopted):
        # type: (AdoptedVillage) -> None
        """Waits for its last worker to leave, because its journal must have only one writer."""
        deadline = time.time() + _WIND_DOWN_SECONDS
        while adopted.host is not None and adopted.host.is_busy():
            if time.time() > deadline:
                raise BadInput(chat.STILL_BUSY % adopted.name)
            time.sleep(0.02)
        self.close(adopted)

    def close(self, adopted):
        # type: (AdoptedVillage) -> None
        """A reply that is on its way is dropped."""
        adopted.is_watched = False
        if adopted.is_open:
            adopted.host.close()

    def pause(self, adopted):
        # type: (AdoptedVillage) -> None
        adopted.paused = True
        self._put_away(adopted)

    def stop(self, adopted):
        # type: (AdoptedVillage) -> None
        adopted.running, adopted.paused, adopted.trial = False, False, None
        self._put_away(adopted)

    def remove(self, adopted):
        # type: (AdoptedVillage) -> str
        """Its folder is only moved, to the place that is returned."""
        mandate = Mandate.load(self.server.folder)
        self.stop(adopted)
        self.wind_down(adopted)
        adopted.petitions.close(adopted.petitions.open, VILLAGE_REMOVED, self.letters.tell)
        adopted.save()
        aside = new_folder(os.path.join(self.server.folder, "removed"), adopted.name)
        make_folder(os.path.dirname(aside))
        mandate.never_again(adopted)
        os.rename(adopted.folder, aside)
        self.villages.remove(adopted)
        return aside

    def around(self, world_id, position):
        # type: (Optional[str], Sequence[float]) -> List[AdoptedVillage]
        """Those whose boxes hold the position, running or not. With no world, in any."""
        snapshot = self.config.in_force()
        near = [adopted for adopted in self.villages if world_id in (None, adopted.world_id)]
        return [adopted for adopted in near if adopted.box(snapshot.settings(adopted.names)).contains(position)]

    def _put_away(self, adopted):
        # type: (AdoptedVillage) -> None
        self.close(adopted)
        self.sprint.adjust()
        adopted.save()

    def check(self, snapshot):
        # type: (ConfigSnapshot) -> None
        """Whatever can be wrong with the new settings is found before any village gives up its old ones."""
        running = [adopted for adopted in self.villages if adopted.running and not adopted.is_found]
        for adopted in running:
            snapshot.setup(adopted.names, will_plan=True)
        for name in snapshot.names() + [""] * (not running):
            snapshot.setup([name], will_plan=False)
        boxes = [(adopted, adopted.box(snapshot.settings(adopted.names))) for adopted in running if not adopted.paused]
        for (adopted, box), (other, other_box) in itertools.combinations(boxes, 2):
            if adopted.world_id == other.world_id and box.overlap(other_box):
                raise BadInput(chat.WOULD_OVERLAP % (adopted.name, other.name))
