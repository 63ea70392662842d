"""Finds villages by their villagers, wakes those that players are near, and lets the others sleep."""

from __future__ import absolute_import, division, print_function, unicode_literals

import functools
from collections import Counter
from typing import Callable, Dict, Iterable, List, Optional, Sequence, Tuple

from utilityagent.guard.claims import claims_in_force
from utilityagent.messages import adoption as said
from utilityagent.server.adopted import AdoptedVillage, new_folder
from utilityagent.server.adoption.digest import Digest
from utilityagent.server.adoption.mandate import Mandate
from utilityagent.server.adoption.turns import Turns
from utilityagent.server.bridge import CONTROL, PaperVillageHost
from utilityagent.server.config import ConfigSnapshot
from utilityagent.server.notices import Whereabouts
from utilityagent.server.refresh import refresh
from utilityagent.server.verbs import declare_verbs
from utilityagent.server.verbs.start import usual_name
from utilityagent.server.workers import Workers
from utilityagent.util.errors import BadInput, HostFault, OffLimits
from utilityagent.util.geometry import Box, Position, block_of
from utilityagent.world.village_finder import REACH

# Blocks beyond the box. They differ, so that a player at the edge does not wake it over and over.
_WAKING, _KEEPING_AWAKE = 32, 64
_FEWEST_VILLAGERS = 2
_LOOKS_BETWEEN_TRIES = 6

_Place = Tuple[str, Position]
_Errand = Callable[[], None]


class Scout(object):
    """Control lane only."""

    def __init__(self, workers):
        # type: (Workers) -> None
        self.digest = Digest()
        self.turns = Turns(workers, self.digest)
        self._workers, self._server, self._registry = workers, workers.server, workers.registry
        self._tried = {}  # type: Dict[_Place, int]
        """The looks that are left before a place is tried again."""
        self._reaches = {}  # type: Dict[str, Tuple[int, int]]
        self._reaches_under = None  # type: Optional[ConfigSnapshot]

    def resume(self):
        # type: () -> List[str]
        self._server.keep_lookout(Mandate.load(self._server.folder).is_on)
        return []

    def look(self):
        # type: () -> List[str]
        try:
            is_on = Mandate.load(self._server.folder).is_on
        except BadInput:
            self._server.keep_lookout(False)
            for adopted in [it for it in self._found() if it.is_watched]:
                self._registry.close(adopted)
            raise
        config = self._registry.config
        has_settings = config.is_falling_back or not config.fault
        errands = self._errands(self._server.whereabouts() if is_on and has_settings else [])
        for adopted in self._found():
            adopted.let_go()
        self._server.keep_lookout(is_on or any(it.host for it in self._found()))
        self._tried = {place: left - 1 for place, left in self._tried.items() if left > 1}
        self.turns.look()
        self._run(errands)
        return self.digest.lines(is_more_to_come=self.turns.is_busy)

    def _found(self):
        # type: () -> List[AdoptedVillage]
        return [it for it in self._registry.villages if it.is_found]

    def _errands(self, players):
        # type: (List[Whereabouts]) -> List[_Errand]
        errands = []  # type: List[_Errand]
        for adopted in [it for it in self._found() if it.should_run]:
            margin = _KEEPING_AWAKE if adopted.is_watched else _WAKING
            if any(self._is_near(it, adopted, margin) for it in players) != adopted.is_watched:
                errands.append(functools.partial(self._put_to_sleep if adopted.is_watched else self._wake, adopted))
        abroad = [it for it in players if not any(self._is_near(it, known, 0) for known in self._registry.villages)]
        return errands + [functools.partial(self._search_around, it) for it in abroad]

    def _run(self, errands):
        # type: (List[_Errand]) -> Iterable[str]
        """One at a time, so that a command that is typed meanwhile waits for no more than one."""
        if errands:
            try:
                errands[0]()
            finally:
                self._workers.send_to(CONTROL, lambda: self._run(errands[1:]))
        return []

    def _put_to_sleep(self, adopted):
        # type: (AdoptedVillage) -> None
        """A day that is under way has been paid for, and is finished first."""
        if adopted.is_found and adopted.is_watched and not adopted.host.is_busy():
            self._registry.close(adopted)

    def _wake(self, adopted):
        # type: (AdoptedVillage) -> None
        place, is_wanted = (adopted.world_id, adopted.center), adopted.is_found and adopted.should_run
        if not is_wanted or adopted.is_open or place in self._tried or not Mandate.load(self._server.folder).is_on:
            return
        self._tried[place] = _LOOKS_BETWEEN_TRIES
        if self._passes(adopted, PaperVillageHost.is_explored) and self._open(adopted):
            del self._tried[place]

    def _search_around(self, player):
        # type: (Whereabouts) -> None
        mandate = Mandate.load(self._server.folder)
        if not mandate.is_on or self._count() >= mandate.limit:
            return
        area = Box.around(block_of(player.position), REACH, REACH)
        bells = Counter(block_of(it) for it in self._server.meeting_points(player.world, area))
        for bell, villagers in sorted(bells.items(), key=lambda pair: (-pair[1], pair[0])):
            is_new = villagers >= _FEWEST_VILLAGERS and (player.world, bell) not in self._tried
            if is_new and self._count() < mandate.limit:
                self._tried[player.world, bell] = _LOOKS_BETWEEN_TRIES
                self._take_in(player.world, bell, mandate)

    def _count(self):
        # type: () -> int
        return sum(it.running for it in self._found())

    def _take_in(self, world_id, bell, mandate):
        # type: (str, Position, Mandate) -> None
        registry, box = self._registry, self._box(bell, [])
        others = [self._box(it.center, it.names) for it in registry.villages if it.world_id == world_id]
        others += [self._box(it.center, [it.name]) for it in mandate.removed if it.world_id == world_id]
        if any(box.overlap(it) for it in others):
            return
        refresh(self._workers)
        worlds = self._server.describe().worlds
        world = next((it for it in worlds if it.id == world_id), None)
        if world is None or registry.config.is_falling_back:  # The faulty edit may be the one that asks for approval.
            return
        name = usual_name(registry, world, bell)
        adopted = AdoptedVillage(name, world.id, world.name, bell, new_folder(registry.folder, name), is_found=True)
        is_fit = self._passes(adopted, lambda host: host.is_explored() and self._is_ours_to_take(host, adopted))
        if is_fit and self._open(adopted):
            del self._tried[world_id, bell]
            declare_verbs(self._server, registry.villages, worlds)
            self.digest.note(said.TOOK_IN, name)
            if self._count() == mandate.limit:
                self.digest.note_limit(mandate.limit)

    def _is_ours_to_take(self, host, adopted):
        # type: (PaperVillageHost, AdoptedVillage) -> bool
        """A villager remembers its bell for a while after the bell is gone."""
        settings = self._registry.config.in_force().settings(adopted.names)
        is_kept_out = any(Box.holding([it[:3], it[3:]]).contains(adopted.center) for it in settings.guard.keep_out)
        if is_kept_out or claims_in_force(host, settings.guard.allow_claims).at(adopted.center):
            return False
        heard = host.ask(["execute if block %d %d %d bell" % adopted.center])[0]
        return [it.failed for it in heard.messages] == [False]

    def _passes(self, adopted, test):
        # type: (AdoptedVillage, Callable[[PaperVillageHost], bool]) -> bool
        """The test is given a host that holds no chunk."""
        host = self._server.open("search", adopted.world_id, self._box(adopted.center, adopted.names))
        try:
            return test(host)
        except (HostFault, OffLimits) as fault:
            self.digest.note_trouble(adopted.name, "%s" % fault)
            return False
        finally:
            host.close()

    def _open(self, adopted):
        # type: (AdoptedVillage) -> bool
        try:
            with adopted.noting_faults():
                self._registry.carry_on(adopted, self._workers.setup_for(adopted.names))
        except (BadInput, HostFault):
            self.digest.note_trouble(adopted.name, adopted.fault or "")
            return False
        if not adopted.village.memory.day_count:
            self.turns.add(adopted)
        return True

    def _is_near(self, player, adopted, margin):
        # type: (Whereabouts, AdoptedVillage, int) -> bool
        """At any height, since that is how the server loads chunks."""
        (x, _, z), (east, _, south) = player.position, adopted.center
        reach = self._reach(adopted.names)[0] + margin
        return player.world == adopted.world_id and abs(x - east) <= reach and abs(z - south) <= reach

    def _box(self, center, names):
        # type: (Position, Sequence[str]) -> Box
        return Box.around(center, *self._reach(names))

    def _reach(self, names):
        # type: (Sequence[str]) -> Tuple[int, int]
        """Working out a village's settings is too slow to do at each look."""
        snapshot, key = self._registry.config.in_force(), " ".join(names)
        if snapshot is not self._reaches_under:
            self._reaches, self._reaches_under = {}, snapshot
        if key not in self._reaches:
            village = snapshot.settings(names).village
            self._reaches[key] = (village.radius, village.height)
        return self._reaches[key]
