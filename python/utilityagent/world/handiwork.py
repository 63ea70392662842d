"""Tells what people made from what nature did, also where they made it of earth, fire or thorns.

The host tells of the blocks that players place. What stood there before is known by its shape, and a doubt counts for
people.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict, Iterable, List, Optional, Set, Tuple

from utilityagent.minecraft.blocks import AIR, GROUND, block_id, is_built, is_fluid, is_furniture, is_hazard, is_plant
from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.util.geometry import SIDES, Box, Position, shifted
from utilityagent.world.view import View

_UP, _DOWN, _AROUND = SIDES[4], SIDES[5], SIDES[:4]
_WIDEST_ROOF = 8
_HIGHEST_ROOF = 5
_DUGOUT = 3
"""How far a room that was dug out is taken to reach from its furniture."""

_EVERLASTING = ("netherrack", "magma_block", "soul_sand", "soul_soil")
_ROWS = {
    "cactus": (3, [(2, 0, 0), (0, 0, 2), (1, 0, 1), (1, 0, -1)]),
    "sweet_berry_bush": (4, [(1, 0, 0), (0, 0, 1)]),
    "wither_rose": (3, [(1, 0, 0), (0, 0, 1)]),
}
"""How many make a row that was planted, and the steps from one to the next. Cacti cannot stand side by side."""


def is_made(view, position):
    # type: (View, Position) -> bool
    """By people: neither by nature nor by the agent."""
    state = view.block(position)
    if state in AIR or view.is_own(position):
        return False
    if is_built(state):
        return True
    if not is_hazard(state) and block_id(state) not in GROUND:
        return position in view.by_players
    if "handiwork" not in view.worked_out:
        view.worked_out["handiwork"] = _Handiwork(view.as_read())
    found = view.worked_out["handiwork"]  # type: _Handiwork
    return found.is_kept(position) if is_hazard(state) else position in view.by_players or found.is_in_a_hut(position)


class _Handiwork(object):
    """What can be recognized in one reading. It is worked out when first asked for."""

    def __init__(self, view):
        # type: (View) -> None
        self._view = view
        self._huts = None  # type: Optional[Set[Position]]
        self._hazards = {}  # type: Dict[Position, bool]

    def is_in_a_hut(self, position):
        # type: (Position) -> bool
        if self._huts is None:
            walls = {at for at in self._thin_walls() if not self._view.is_own(at)}
            self._huts = self._with_corners_and_roofs(walls) | self._dugouts()
        return position in self._huts

    def is_kept(self, hazard):
        # type: (Position) -> bool
        """A pool, a cactus or a field of bushes is judged as a whole."""
        view, name = self._view, block_id(self._view.block(hazard))
        if hazard not in self._hazards and self._can_be_kept(hazard):
            steps = list(SIDES) + [shifted(it, (0, up, 0)) for it in self._row_steps(name) for up in (-1, 0, 1)]
            whole = _spread([hazard], steps, lambda at: block_id(view.block(at)) == name and self._can_be_kept(at))
            self._hazards.update(dict.fromkeys(whole, self._shows_a_hand(name, whole)))
        return self._hazards.get(hazard, False)

    def _can_be_kept(self, position):
        # type: (Position) -> bool
        """Fire that is spreading and lava that is flowing are accidents, whoever began them."""
        state = self._view.block(position)
        if block_id(state) in ("fire", "soul_fire"):
            return self._view.block(shifted(position, _DOWN)) in _EVERLASTING
        return is_hazard(state) and (block_id(state) != "lava" or state in ("lava", "lava[level=0]"))

    def _shows_a_hand(self, name, cells):
        # type: (str, Set[Position]) -> bool
        view = self._view
        if name.endswith("campfire") or not cells.isdisjoint(view.by_players):
            return True
        if HAZARDS[name].replacement != "air":  # A pool that only happens to lie beside a house is still a danger.
            rim = {shifted(at, side) for at in cells for side in _AROUND} - cells
            return 2 * sum(map(self._is_fitting, rim)) >= len(rim)
        near = {it for at in cells for it in Box.around(at, 1, 1).positions()} | {
            shifted(at, (0, -2, 0)) for at in cells
        }
        length, steps = _ROWS.get(name, (0, []))
        rows = ([shifted(at, [part * n for part in step]) for n in range(length)] for at in cells for step in steps)
        return any(map(self._is_fitting, near)) or any(map(cells.issuperset, rows))

    def _is_fitting(self, position):
        # type: (Position) -> bool
        """Such as a fence, a hopper or a chimney. The game's own paths run past anything."""
        state = self._view.block(position)
        return is_built(state) and state != "dirt_path" and not self._view.is_own(position)

    @staticmethod
    def _row_steps(name):
        # type: (str) -> List[Position]
        return [(x * way, 0, z * way) for x, _, z in _ROWS.get(name, (0, []))[1] for way in (1, -1)]

    def _is_earth(self, position):
        # type: (Position) -> bool
        return block_id(self._view.block(position)) in GROUND

    def _is_room(self, state):
        # type: (str) -> bool
        is_open = self._view.ids.shape(state) != "cube" and state != "dirt_path" and not is_fluid(state)
        return is_open or (is_furniture(state) and not is_plant(state))

    def _thin_walls(self):
        # type: () -> List[Position]
        """Earth that is two blocks high and one thick, and is part of something longer. A column is a mask of bits."""
        box = self._view.bounds
        earth, room = self._masks(lambda state: block_id(state) in GROUND), self._masks(self._is_room)
        found = []
        for x, z in box.grown(-1, 0).columns():
            for dx, dz in ((1, 0), (0, 1)):
                thin = earth[x, z] & room[x + dx, z + dz] & room[x - dx, z - dz]
                joined = ~(room[x + dz, z + dx] & room[x - dz, z - dx])
                pairs = thin & joined & (thin & joined) >> 1
                levels = pairs | pairs << 1
                found += [(x, box.y2 - bit, z) for bit in range(levels.bit_length()) if levels >> bit & 1]
        return found

    def _masks(self, matches):
        # type: (Callable[[str], bool]) -> Dict[Tuple[int, int], int]
        box = self._view.bounds
        bits, height = self._view.grid.classified(lambda state: "1" if matches(state) else "0"), box.y2 - box.y1 + 1
        return {it: int(bits[n * height : (n + 1) * height], 2) for n, it in enumerate(box.columns())}

    def _with_corners_and_roofs(self, walls):
        # type: (Set[Position]) -> Set[Position]
        view = self._view
        shell = {it for x, y, z in walls for it in Box(x - 1, y, z - 1, x + 1, y + 1, z + 1).positions()}
        shell = set(filter(self._is_earth, shell))

        def is_roof(position):
            # type: (Position) -> bool
            return self._is_earth(position) and all(
                self._is_room(view.block(shifted(position, it))) for it in (_UP, _DOWN)
            )

        roofs = _spread(shell, _AROUND, is_roof, _WIDEST_ROOF)
        floors = (self._next_solid(at, _DOWN) for at in roofs if is_roof(at))
        return roofs.union(it for it in floors if it)

    def _dugouts(self):
        # type: () -> Set[Position]
        """The earth around a door or a piece of furniture that has earth over it."""
        view = self._view
        things = view.find(lambda state: is_furniture(state) or block_id(state).endswith("_door"))
        ceilings = ((at, self._next_solid(at, _UP)) for at in things if not view.is_own(at))
        rooms = [Box.around(at, _DUGOUT, _DUGOUT) for at, ceiling in ceilings if ceiling and self._is_earth(ceiling)]
        return {at for room in rooms for at in room.positions()}

    def _next_solid(self, position, way):
        # type: (Position, Position) -> Optional[Position]
        for _ in range(_HIGHEST_ROOF):
            position = shifted(position, way)
            if not self._is_room(self._view.block(position)):
                return position
        return None


def _spread(starts, steps, may_enter, farthest=None):
    # type: (Iterable[Position], Iterable[Position], Callable[[Position], bool], Optional[int]) -> Set[Position]
    reached, frontier, rounds = set(starts), set(starts), 0
    while frontier and rounds != farthest:
        frontier = set(filter(may_enter, {shifted(at, step) for at in frontier for step in steps} - reached))
        reached, rounds = reached | frontier, rounds + 1
    return reached
