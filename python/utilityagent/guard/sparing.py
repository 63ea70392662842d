"""Which blocks and creatures are left alone, and why. Each reason reads well after "spared 3"."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Set

from utilityagent.game.blocks import UNKNOWN, block_id, holds_items, is_fluid, is_hazard, is_natural, matches_any
from utilityagent.geometry import SIDES, Box, Position, shifted
from utilityagent.guard.policy import ALLOW_HARM, Policy
from utilityagent.host import Entity
from utilityagent.view import View

_DEBRIS = "tnt tnt_minecart *fireball *arrow wither_skull area_effect_cloud evoker_fangs shulker_bullet"


def falls(state):
    # type: (str) -> bool
    return block_id(state).endswith(("sand", "gravel", "anvil", "concrete_powder", "dragon_egg", "scaffolding")) and (
        block_id(state) != "soul_sand"
    )


def why_spare_entity(policy, view, entity, healing=False):
    # type: (Policy, View, Entity, bool) -> Optional[str]
    if policy.is_kept_out(entity.position):
        return "in a keep-out box (guard.keep-out)"
    if "ridden" in entity.marks and entity.marks != view.summoned.get(entity.id):
        return "with a rider, who may be a player"
    if not policy.spares_creatures or (healing and policy.heals_spared) or entity.marks == view.summoned.get(entity.id):
        return None
    if entity.marks:
        return "%s (guard.spare-creatures)" % entity.marks[0]
    if not entity.is_creature and not matches_any(entity.kind, _DEBRIS):
        return "that someone may own (guard.spare-creatures)"
    return None


class BlockSparing(object):
    """Judges the cells of one command."""

    def __init__(self, policy, view, box):
        # type: (Policy, View, Box) -> None
        self._policy = policy
        self._view = view
        self._near_players = set()  # type: Set[Position]
        self._bodies = set()  # type: Set[Position]
        self._floors = set()  # type: Set[Position]
        self.present = []  # type: List[Entity]
        """Those nearby who must not be hurt or shut in."""
        for entity in view.entities:
            cells = entity.cells
            if not cells.overlap(box.grown(4, 4)):
                continue
            if entity.kind == "player":
                self._near_players.update(cells.grown(1, 1).positions())
            elif why_spare_entity(policy, view, entity) or (entity.is_creature and not policy.allows_harm):
                # A painting or an item frame breaks when the wall behind it goes.
                self._floors.update(
                    (
                        cells.grown(1, 0)
                        if "frame" in entity.kind or entity.kind == "painting"
                        else cells.moved((0, -1, 0))
                    ).positions()
                )
                self._bodies.update(cells.positions())
            else:
                continue
            if entity.max_health:
                self.present.append(entity)

    def why_spare(self, position, old, new, writes):
        # type: (Position, str, str, Dict[Position, str]) -> Optional[str]
        """`writes` is all that the command wants to write."""
        if old == UNKNOWN:
            return "in chunks that are not generated"
        if self._policy.is_kept_out(position):
            return "in a keep-out box (guard.keep-out)"
        if position in self._near_players:
            return "next to a player"
        if self.is_protected(position):
            return "that people made (guard.spare-builds)" if old != "bedrock" else "of bedrock"
        shape = self._view.ids.shape
        is_danger = is_hazard(new) or is_fluid(new)
        if position in self._bodies and (is_danger or (shape(new) != "empty" and not new.endswith("_carpet"))):
            return "where a creature stands %s" % ALLOW_HARM
        if shape(old) == "empty" or is_hazard(old):
            return None
        if position in self._floors and position not in self._bodies and (is_danger or shape(new) == "empty"):
            return "under a creature %s" % ALLOW_HARM
        if self._holds_something_up(position, shape(new), writes):
            return "that hold something in place"
        return None

    def is_protected(self, position):
        # type: (Position) -> bool
        state = self._view.block(position)
        if state in (UNKNOWN, "bedrock"):
            return True
        if not self._policy.spares_builds or is_natural(state):
            return False
        # Since yesterday, a player may have put things in a chest of ours.
        return not self._view.is_own(position) or (holds_items(state) and position not in self._view.placed_today)

    def _holds_something_up(self, position, new_shape, writes):
        # type: (Position, str, Dict[Position, str]) -> bool
        view = self._view
        for side in SIDES[:5] if new_shape != "cube" else SIDES[4:5]:
            neighbor = shifted(position, side)
            state, protected = view.block(neighbor), self.is_protected(neighbor)
            if neighbor in writes and not protected:
                continue
            if side[1] and new_shape == "cube":  # Soil for sugar cane or a sapling.
                return protected and view.ids.shape(state) == "empty"
            if state == UNKNOWN or (protected and view.ids.shape(state) != "cube" and (side[1] or _clings(state))):
                return True
            if new_shape == "empty" and (is_fluid(state) or (side[1] and (falls(state) or protected))):
                return True
        below = shifted(position, SIDES[5])
        return (
            new_shape != "cube"
            and self.is_protected(below)
            and view.ids.shape(view.block(below)) != "cube"
            and _clings(view.block(below))
        )


def _clings(state):
    # type: (str) -> bool
    """Whether it can hang on a wall or a ceiling."""
    return any(
        word in state for word in ("wall_", "ladder", "face=", "hanging", "attachment=", "tripwire_hook", "cocoa")
    )
