"""Who can see whom. Whatever stops a body stops a look, glass and closed doors included."""

import numpy as np
from numpy.typing import NDArray

_CLEAR, _SOLID, _UNDER_SKY = 0, 1, 2
_OUTDOORS = -1
_LARGEST_ROOM = 600


class Sight:
    """Lines of sight over the land as it stands."""

    def __init__(self, is_solid: NDArray[np.bool_], eyes: NDArray[np.intp]) -> None:
        """The cells go by x, z and y, and are solid all around and on top. For each spot, the cell of the eyes."""
        cells = is_solid.astype(np.uint8)
        cells[:, :, -2::-1][np.logical_and.accumulate(~is_solid[:, :, -2::-1], axis=2)] = _UNDER_SKY
        cells[:, :, 0] = _SOLID
        self._cells = cells.tobytes()
        self._east, self._south, _ = cells.strides
        self._eyes: list[int] = eyes.tolist()
        self._rooms: dict[int, int] = {}

    def is_clear(self, spot: int, other: int) -> bool:
        start, end = self._eyes[spot], self._eyes[other]
        # Most looks are at someone who is shut in a house, and need no line drawn.
        return self._room(start) == self._room(end) and self._is_line_clear(min(start, end), max(start, end))

    def is_roofed(self, spot: int) -> bool:
        return self._cells[self._eyes[spot]] == _CLEAR

    def _is_line_clear(self, start: int, end: int) -> bool:
        cells, east, south = self._cells, self._east, self._south
        dx, dz, dy = (
            end // east - start // east,
            end % east // south - start % east // south,
            end % south - start % south,
        )
        steps = max(abs(dx), abs(dz), abs(dy))
        x = z = y = steps // 2
        for _ in range(steps - 1):
            x, z, y = x + dx, z + dz, y + dy
            if cells[start + x // steps * east + z // steps * south + y // steps] == _SOLID:
                return False
        return True

    def _room(self, cell: int) -> int:
        """One number for all the air of a small, closed space."""
        if self._cells[cell] != _CLEAR:
            return _OUTDOORS
        if cell not in self._rooms:
            air, is_closed = self._air_around(cell)
            self._rooms |= dict.fromkeys(air, cell if is_closed else _OUTDOORS)
        return self._rooms[cell]

    def _air_around(self, cell: int) -> tuple[set[int], bool]:
        air, frontier = {cell}, [cell]
        for here in frontier:
            for side in (1, -1, self._south, -self._south, self._east, -self._east):
                kind = self._cells[here + side]
                if kind == _UNDER_SKY or len(air) > _LARGEST_ROOM:
                    return air, False
                if kind == _CLEAR and here + side not in air:
                    air.add(here + side)
                    frontier.append(here + side)
        return air, True
