"""Reads the world into a view that knows what the agent has made."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

from utilityagent.journal.state import AgentState
from utilityagent.minecraft.ids import Ids
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity, VillageHost
from utilityagent.world.view import View


def look(host, ids, state, grid=None, entities=None):
    # type: (VillageHost, Ids, AgentState, Optional[Grid], Optional[List[Entity]]) -> View
    """What is not given is read now."""
    grid, entities = grid or host.blocks(), host.entities() if entities is None else entities
    return View(ids, host.box.center, grid, entities, state.creations(), state.roster)
