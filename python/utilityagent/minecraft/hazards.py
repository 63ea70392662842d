"""The blocks that hurt. A line in this table is all that the agent needs to see one, remove it, and never place it."""

from __future__ import absolute_import, division, print_function, unicode_literals

import attr


@attr.s(frozen=True)
class HazardKind(object):
    """How one kind of block endangers a village."""

    severity = attr.ib(default=2)  # type: int
    """Roughly the health that one mishap costs."""
    is_scattered = attr.ib(default=False)  # type: bool
    """Each block stands alone. Of a pool, only the edge can be stumbled on."""
    spreads = attr.ib(default=False)  # type: bool
    """So it matters even where nobody can walk."""
    is_furniture = attr.ib(default=False)  # type: bool
    """People live with it, so placing one is no harm."""
    replacement = attr.ib(default="air")  # type: str
    """Stone, where taking it away would leave a hole."""


HAZARDS = {
    "cactus": HazardKind(is_scattered=True),
    "campfire": HazardKind(is_scattered=True, is_furniture=True),
    "fire": HazardKind(9, spreads=True),
    "lava": HazardKind(20, replacement="stone"),
    "magma_block": HazardKind(replacement="stone"),
    "pointed_dripstone": HazardKind(4, is_scattered=True),
    "powder_snow": HazardKind(5, replacement="stone"),
    "soul_campfire": HazardKind(is_scattered=True, is_furniture=True),
    "soul_fire": HazardKind(10),
    "sweet_berry_bush": HazardKind(is_scattered=True),
    "wither_rose": HazardKind(is_scattered=True),
}
