"""Which blocks and creatures are left alone, and why. Each reason follows "blocks" or "entities"."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Sequence, Set

import attr

from utilityagent.guard.claims import why_claimed
from utilityagent.guard.clearance import Clearance
from utilityagent.guard.policy import ALLOW_HARM, Policy
from utilityagent.minecraft.blocks import (
    AIR,
    TILLED,
    UNKNOWN,
    block_id,
    holds_items,
    is_fluid,
    is_hazard,
    is_natural,
    matches_any,
)
from utilityagent.minecraft.creatures import ONCE_A_VILLAGER
from utilityagent.minecraft.heightmaps import turns_soil_to_dirt
from utilityagent.util.geometry import SIDES, Box, Position, shifted
from utilityagent.world.handiwork import is_made
from utilityagent.world.host import Entity
from utilityagent.world.view import View

_DEBRIS = "tnt tnt_minecart *fireball *arrow wither_skull area_effect_cloud evoker_fangs shulker_bullet"
_HUNG = ("glow_item_frame", "item_frame", "painting")
_POWER = tuple(
    """redstone_block redstone_torch redstone_wall_torch redstone_wire repeater comparator lever _button _pressure_plate
    observer daylight_detector detector_rail tripwire_hook sculk_sensor target trapped_chest lightning_rod""".split()
)
_WIRING = _POWER + ("tnt", "command_block", "piston", "dispenser", "dropper", "hopper", "crafter", "iron_door")
_FALLING = ("sand", "gravel", "anvil", "concrete_powder", "dragon_egg", "scaffolding")
# Parts of the states of blocks that can hang on a wall or a ceiling.
_CLINGING = ("_wall_", "wall_torch", "ladder", "face=", "hanging", "attachment=", "tripwire_hook", "cocoa")


def falls(state):
    # type: (str) -> bool
    return block_id(state).endswith(_FALLING) and block_id(state) != "soul_sand"


def why_off_limits(policy, view, point):
    # type: (Policy, View, Sequence[float]) -> Optional[str]
    """For blocks and creatures alike, whatever is to be done to them."""
    if policy.is_kept_out(point):
        return "in a keep-out box (guard.keep-out)"
    claim = view.claims.at(point)
    return why_claimed(claim) if claim else None


def why_spare_entity(policy, view, entity, healing=False):
    # type: (Policy, View, Entity, bool) -> Optional[str]
    off_limits = why_off_limits(policy, view, entity.position)
    if off_limits:
        return off_limits
    if "ridden" in entity.marks:
        return "with a rider, who may be a player"
    if not policy.spares_creatures or (healing and policy.heals_spared) or entity.marks == view.summoned.get(entity.id):
        return None
    if entity.marks:
        return "%s (guard.spare-creatures)" % entity.marks[0]
    if not entity.is_creature and not matches_any(entity.kind, _DEBRIS):
        return "that someone may own (guard.spare-creatures)"
    return None


def why_not_cure(policy, view, entity):
    # type: (Policy, View, Entity) -> Optional[str]
    """A cure is healing, unless a mark shows that the zombie villager is being kept as it is, as in an iron farm."""
    was_known = not view.roster.is_stranger(entity.id, entity.marks)
    # A name tag makes a creature persistent, and so does being generated with a village. A bite changes neither.
    marks = [mark for mark in entity.marks if not (was_known and mark == "persistent")]
    return why_spare_entity(policy, view, attr.evolve(entity, marks=marks), ONCE_A_VILLAGER.issuperset(marks))


def _is_in(box, entity):
    # type: (Box, Entity) -> bool
    """Most are far off, and that is quicker to see than which cells they fill."""
    x, _, z = entity.position
    reach = entity.width + 1
    return (
        box.x1 - reach < x < box.x2 + reach and box.z1 - reach < z < box.z2 + reach and bool(entity.cells.overlap(box))
    )


class BlockProtection(object):
    """Judges the cells of one command."""

    def __init__(self, policy, view, box):
        # type: (Policy, View, Box) -> None
        self._policy = policy
        self._view = view
        self.clearance = Clearance(policy, view)
        self._near_players = set()  # type: Set[Position]
        self._bodies = set()  # type: Set[Position]
        self._floors = set()  # type: Set[Position]
        self.present = []  # type: List[Entity]
        """Those nearby who must not be hurt or shut in."""
        near = box.grown(4, 4)
        for entity in view.entities:
            if not _is_in(near, entity) or not self.needs_room(entity):
                continue
            if entity.kind == "player":
                self._near_players.update(entity.cells.grown(1, 1).positions())
            else:
                support = entity.cells.grown(1, 0) if entity.kind in _HUNG else entity.cells.moved((0, -1, 0))
                self._floors.update(support.positions())
                self._bodies.update(entity.cells.positions())
            if entity.max_health:
                self.present.append(entity)

    def needs_room(self, entity):
        # type: (Entity) -> bool
        if entity.kind in ("item", "experience_orb"):  # The game nudges these out of a block.
            return False
        if entity.kind == "player" or not self._view.bounds.contains(entity.position):
            return True
        is_spared = why_spare_entity(self._policy, self._view, entity) is not None
        return is_spared or (entity.is_creature and not self._policy.allows_harm)

    def why_spare(self, position, old, new, writes):
        # type: (Position, str, str, Dict[Position, str]) -> Optional[str]
        """`writes` is all that the command wants to write."""
        if old == UNKNOWN:
            return "in chunks that are not generated"
        off_limits = why_off_limits(self._policy, self._view, position)
        if off_limits:
            return off_limits
        if position in self._near_players:
            return "next to a player"
        keeps_the_water = old == "water[level=0]" and "waterlogged=true" in new
        may_be_built_on = block_id(old) in TILLED and new == "dirt" and self.clearance.may_cover(position)
        if self.is_protected(position) and not (keeps_the_water or may_be_built_on):
            return "that people made (guard.spare-builds)" if old != "bedrock" else "of bedrock"
        if block_id(new).endswith(_POWER) and self._is_near_wiring(position):
            return "where they would power someone's redstone"
        shape = self._view.ids.shape
        is_danger = is_hazard(new) or (is_fluid(new) and shape(new) == "empty")
        if position in self._bodies and (is_danger or (shape(new) != "empty" and not new.endswith("_carpet"))):
            return "where a creature stands %s" % ALLOW_HARM
        reason = self.clearance.why_keep_clear(position, old, new, writes) or self._by_its_soil(position, new)
        if reason or shape(old) == "empty" or is_hazard(old):
            return reason
        if position in self._floors and position not in self._bodies and (is_danger or shape(new) == "empty"):
            return "under a creature %s" % ALLOW_HARM
        if self._holds_something_up(position, shape(new), writes):
            return "that hold something in place"
        return None

    def is_protected(self, position):
        # type: (Position) -> bool
        state = self._view.block(position)
        if state in (UNKNOWN, "bedrock") or (state not in AIR and self._view.claims.at(position)):
            return True
        if not self._policy.spares_builds:
            return False
        if is_natural(state):
            return is_made(self._view, position)
        # Since yesterday, a player may have put things in a chest of ours.
        return not self._view.is_own(position) or (holds_items(state) and position not in self._view.placed_today)

    def soil_under(self, position, new):
        # type: (Position, str) -> Optional[Position]
        """The path or farmland that this block would turn to dirt."""
        below = shifted(position, SIDES[5])
        return (
            below if block_id(self._view.block(below)) in TILLED and turns_soil_to_dirt(self._view.ids, new) else None
        )

    def _by_its_soil(self, position, new):
        # type: (Position, str) -> Optional[str]
        soil = self.soil_under(position, new)
        return soil and self.why_spare(soil, self._view.block(soil), "dirt", {position: new})

    def _is_near_wiring(self, position):
        # type: (Position) -> bool
        """Power passes through one block, so it reaches two."""
        view, nearby = self._view, Box.around(position, 2, 2).positions()
        return any(block_id(view.block(at)).endswith(_WIRING) and not view.is_own(at) for at in nearby)

    def _holds_something_up(self, position, new_shape, writes):
        # type: (Position, str, Dict[Position, str]) -> bool
        for side in SIDES:
            neighbor = shifted(position, side)
            is_protected = self.is_protected(neighbor)
            is_replaced_too = neighbor in writes and not is_protected
            if not is_replaced_too and self._is_upset(self._view.block(neighbor), is_protected, side[1], new_shape):
                return True
        return False

    def _is_upset(self, neighbor, is_protected, above, new_shape):
        # type: (str, bool, int, str) -> bool
        """Whether a neighbor would fall, flow or break. `above` is 1, 0 or -1."""
        shape = self._view.ids.shape(neighbor)
        if new_shape == "cube":  # Sugar cane and saplings need their own soil.
            return above == 1 and is_protected and shape == "empty"
        if neighbor == UNKNOWN:
            return above >= 0
        if is_protected and (above == 1 or any(word in neighbor for word in _CLINGING)):
            return True
        return new_shape == "empty" and ((above >= 0 and is_fluid(neighbor)) or (above == 1 and falls(neighbor)))
