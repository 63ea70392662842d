"""`utilityagent observe`: a village at a glance."""

from collections import Counter

from rich.table import Table
from rich.text import Text

from utilityagent.minecraft.blocks import GROUND, UNKNOWN, WATERY, has_tag
from utilityagent.observation import DARK, DROP, Observation
from utilityagent.planning.prompt.creatures import describe_creatures
from utilityagent.planning.prompt.places import describe_hazards, describe_village
from utilityagent.util.geometry import Box, block_of
from utilityagent.util.text import counted, precise, triple
from utilityagent.world.terrain import Column, Terrain
from utilityagent.world.view import View
from utilityagent_lab.display import out

_WIDTH = 49
# What each mark means, and its style. Where several share a square, the first is drawn. Color is never the only sign.
_MARKS = {
    "@": ("center", "bold yellow"),
    "Z": ("monster", "bold red"),
    "v": ("villager", "bold cyan"),
    "G": ("golem", "bold white"),
    "!": ("hazard", "bold red"),
    "a": ("animal", "cyan"),
    "^": ("drop", "magenta"),
    "#": ("built", "white"),
    '"': ("farm", "green"),
    "=": ("path", "yellow"),
    "~": ("water", "blue"),
    "T": ("tree", "green"),
    ".": ("ground", "dim green"),
    "?": ("unknown", "dim"),
}
_KINDS = {"villager": "v", "iron_golem": "G"}


def show_portrait(seen: Observation, utility: float) -> None:
    console, view, box = out(), seen.view, seen.view.bounds
    title = Text.assemble((f"The village at {triple(seen.center)}", "bold"), (f"  ({box.describe()})", "dim"))
    console.print(title, soft_wrap=True)
    console.print(
        Text.assemble("Utility ", (precise(utility), "bold"), f", from {counted(len(seen.friends()), 'creature')}")
    )
    console.print()
    console.print(_map(view, seen))
    parts = {
        "Creatures": describe_creatures(seen.friends()),
        "Hazards, the worst first": describe_hazards(seen),
        "It has": "- " + describe_village(seen, view.builds).partition(" You have")[0],
    }
    for heading, lines in parts.items():
        console.print()
        console.print(heading, style="bold")
        console.print(lines, soft_wrap=True)


def _map(view: View, seen: Observation) -> Table:
    box = view.bounds
    across = -(-(box.x2 - box.x1 + 1) // _WIDTH)
    down = 2 * across  # A character is about twice as tall as it is wide.
    things, terrain = _things(seen), Terrain(view)
    picture, used = Text(), set()
    for z in range(box.z1, box.z2 + 1, down):
        for x in range(box.x1, box.x2 + 1, across):
            square = Box(x, 0, z, min(x + across - 1, box.x2), 0, min(z + down - 1, box.z2)).columns()
            land = Counter(_land(terrain.top_id(column)) for column in square)
            marks = [mark for column in square for mark in things.get(column, "")]
            marks += [mark for mark, count in land.items() if 3 * count >= len(square)] or list(land)
            mark = min(marks, key=list(_MARKS).index)
            used.add(mark)
            picture.append(mark, _MARKS[mark][1])
        picture.append("\n")
    picture.rstrip()
    key = [Text.assemble((mark, style), f" {meaning}") for mark, (meaning, style) in _MARKS.items() if mark in used]
    scale = Text(f"\nNorth is up. A mark is\n{across} by {down} blocks.", "dim")
    table = Table.grid(padding=(0, 3))
    table.add_row(picture, Text("\n").join([*key, scale]))
    return table


def _things(seen: Observation) -> dict[Column, str]:
    placed = [(seen.center, "@")]
    placed += [(block_of(it.position), "Z" if it.hostile else _KINDS.get(it.kind, "a")) for it in seen.creatures]
    for hazard in seen.hazards:
        if hazard.name != DARK and not hazard.is_mob:
            placed += [(cell, "^" if hazard.name == DROP else "!") for cell in hazard.cells]
    things: dict[Column, str] = {}
    for (x, _, z), mark in placed:
        things[x, z] = things.get((x, z), "") + mark
    return things


def _land(top: str) -> str:
    if top in GROUND or top in ("snow_block", "air"):
        return "."
    if top == "farmland" or has_tag(top, "crops"):
        return '"'
    if top in WATERY or top == "ice":
        return "~"
    return {UNKNOWN: "?", "dirt_path": "="}.get(top, "T" if top.endswith("_leaves") else "#")
