"""Chooses few spots whose lights reach all the dark ones. A cell is as in `torchlight.py`."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, Iterable, List, Optional, Set, Tuple

from utilityagent.actions.lamps import NO_ROOM, TORCH, Fitter
from utilityagent.actions.torchlight import RANGE, Torchlight
from utilityagent.util.geometry import Box, Position
from utilityagent.world.terrain import Column

_MOST_LIGHTS = 500
_MOST_WEIGHED = 60
"""Places that are compared for each light."""
_SLACK = 1
"""Slopes and walls take about this much off a light's reach."""
_MOST_HANDED_OVER = 90
"""A light that alone reaches more spots than this has earned its place."""
_MOST_ASKED = 4
_SAMPLE = 8

_Shines = Dict[Position, Set[int]]
"""The dark cells that the light at each spot reaches."""


class LightPlan(object):
    """It sweeps the area, taking the best light for each spot that is still dark. Then it thins them out."""

    def __init__(self, fitter, light, box, ground, dark):
        # type: (Fitter, Torchlight, Box, List[Position], List[Position]) -> None
        self._fitter, self._light = fitter, light
        self._ground = {light.cell(at): at for at in ground}
        self._wanted = {light.cell(at) for at in dark}
        self._by_column = {}  # type: Dict[Column, List[Position]]
        for at in ground:
            self._by_column.setdefault(at[::2], []).append(at)
        self.left = Counter()  # type: Counter[str]
        """How many spots stay dark, by the reason."""
        self.spots = sorted(self._thinned(self._sweep(dark, _Darkness(box, dark))))

    def reach_of(self, spot):
        # type: (Position) -> Set[int]
        fitting = self._fitter.fitting(spot)
        return self._light.spread([self._light.cell(spot) + fitting.height], fitting.glow)

    def _sweep(self, dark, darkness):
        # type: (List[Position], _Darkness) -> _Shines
        unlit, shines = set(self._wanted), {}  # type: Tuple[Set[int], _Shines]
        served = self._wanted
        for cell in map(self._light.cell, dark):
            if cell not in unlit or cell not in served or len(shines) == _MOST_LIGHTS:
                continue
            found = self._best_for(cell, darkness, shines)
            if found:
                spot, shine = found
                darkness.remove(self._ground[it] for it in shine & unlit)
                unlit -= shine
                shines[spot] = shine
            elif served is self._wanted:  # To ask the guard about every spot is slow, so it waits until there is need.
                served = self._light.spread(it for it, at in self._ground.items() if not self._fitter.why_not(at))
        rest = "beyond one day's %d lights" % _MOST_LIGHTS if len(shines) == _MOST_LIGHTS else NO_ROOM
        self.left.update(self._fitter.why_not(self._ground[cell]) or rest for cell in unlit)
        return shines

    def _best_for(self, cell, darkness, taken):
        # type: (int, _Darkness, _Shines) -> Optional[Tuple[Position, Set[int]]]
        fitter, (x, y, z) = self._fitter, self._ground[cell]

        def worth(spot):
            # type: (Position) -> int
            fitting = fitter.fitting(spot)
            away = abs(spot[0] - x) + abs(spot[1] + fitting.height - y) + abs(spot[2] - z)
            return darkness.around(spot, fitting.reach) * fitting.appeal if away <= fitting.glow else 0

        places = [self._ground[it] for it in sorted(self._light.spread([cell]), reverse=True) if it in self._ground]
        streets = [it for it in places if it[::2] in fitter.roadside]
        weighed = streets[:: len(streets) // _MOST_WEIGHED + 1] + places[:: len(places) // _MOST_WEIGHED + 1]
        for spot in sorted(weighed, key=worth, reverse=True):
            shine = self.reach_of(spot) & self._wanted if fitter.fits(spot, taken) else set()
            if cell in shine:
                return spot, shine
        for spot in (it for it in places if it not in taken and fitter.fits(it, taken)):
            fitter.keep_low(spot)
            return spot, self.reach_of(spot) & self._wanted
        return None

    def _thinned(self, shines):
        # type: (_Shines) -> _Shines
        """Drops each light whose work the others do, or can do if they move over. Torches go first."""
        for spot in sorted(shines, key=lambda it: (self._fitter.fitting(it) is not TORCH, len(_own(it, shines)), it)):
            if spot in shines:
                shines = self._without(spot, shines) or shines
        return shines

    def _without(self, spot, shines):
        # type: (Position, _Shines) -> Optional[_Shines]
        orphans, others = _own(spot, shines), {at: shine for at, shine in shines.items() if at != spot}
        if len(orphans) > _MOST_HANDED_OVER:
            return None
        asked = set()  # type: Set[Position]
        while orphans:
            sample = [self._ground[it] for it in sorted(orphans)[:: len(orphans) // _SAMPLE + 1]]
            near = sorted((min(_steps(at, it) for it in sample), at) for at in others if at not in asked)
            if len(asked) >= _MOST_ASKED or not near or near[0][0] > 2 * RANGE:
                return None
            neighbor = near[0][1]
            duty = _own(neighbor, others)
            there = self._toward(neighbor, [self._ground[it] for it in duty], sample)
            there = there if there and there not in others and self._fitter.fits(there, others) else None
            shine = self.reach_of(there) & self._wanted if there else set()
            if there and shine >= duty and shine & orphans:
                del others[neighbor]
                neighbor, others[there], orphans = there, shine, orphans - shine
            asked.add(neighbor)
        return others

    def _toward(self, spot, duty, orphans):
        # type: (Position, List[Position], List[Position]) -> Optional[Position]
        """Where a light as good as this one might reach all of its duty and the most orphans, by distance alone."""
        fitter, best = self._fitter, (0, 0, spot)
        # Along the diagonals, a light's reach is a square. So only the farthest of the duty on each of them matter.
        corners = {
            max(duty or [spot], key=lambda at: (east * at[0] + up * at[1] + south * at[2], at))
            for east in (1, -1)
            for up in (1, -1)
            for south in (1, -1)
        }
        sums, differences = [x + z for x, _, z in corners], [x - z for x, _, z in corners]
        for total in range(max(sums) - RANGE - 1, min(sums) + RANGE + 2):
            for difference in range(max(differences) - RANGE - 1, min(differences) + RANGE + 2):
                x, is_between = divmod(total + difference, 2)
                for there in () if is_between else self._by_column.get((x, total - x), ()):
                    fitting = fitter.fitting(there)
                    flame = (x, there[1] + fitting.height, there[2])
                    gain = sum([_steps(flame, it) <= fitting.glow for it in orphans])
                    is_better = gain and (gain, fitting.appeal, there) > best
                    is_as_good = fitting is not TORCH or fitter.fitting(spot) is TORCH
                    if is_better and is_as_good and all(_steps(flame, it) <= fitting.glow for it in corners):
                        best = gain, fitting.appeal, there
        return best[2] if best[0] else None


def _steps(one, other):
    # type: (Position, Position) -> int
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) + abs(one[2] - other[2])


def _own(spot, shines):
    # type: (Position, _Shines) -> Set[int]
    """The cells that no other light reaches."""
    near = [shine for at, shine in shines.items() if 0 < _steps(at, spot) <= 2 * RANGE + 6]
    return shines[spot].difference(*near)


class _Darkness(object):
    """The dark spots of each column, for a quick guess at what a light would reach."""

    def __init__(self, box, spots):
        # type: (Box, List[Position]) -> None
        self._box = box.grown(RANGE, 0)
        self._rows = [[0] * (self._box.z2 - self._box.z1 + 1) for _ in range(self._box.x1, self._box.x2 + 1)]
        for x, _, z in spots:
            self._rows[x - self._box.x1][z - self._box.z1] += 1

    def remove(self, spots):
        # type: (Iterable[Position]) -> None
        for x, _, z in spots:
            self._rows[x - self._box.x1][z - self._box.z1] -= 1

    def around(self, position, reach):
        # type: (Position, int) -> int
        rows, x, z, reach = self._rows, position[0] - self._box.x1, position[2] - self._box.z1, reach - _SLACK
        return sum(
            [sum(rows[x + dx][z - reach + abs(dx) : z + reach - abs(dx) + 1]) for dx in range(-reach, reach + 1)]
        )
