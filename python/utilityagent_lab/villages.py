"""Opens the village that the command line names: a scenario, or a place in a save."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from utilityagent.errors import BadInput
from utilityagent.game.blocks import block_id
from utilityagent.game.ids import OLDEST_VERSION
from utilityagent.geometry import Box, Position
from utilityagent.settings import Settings
from utilityagent.settings.schema import PRESSURE
from utilityagent.text import listed, plain, triple
from utilityagent_lab.pressing import apply_pressure
from utilityagent_lab.sandbox import SandboxHost, World
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y
from utilityagent_lab.sandbox.host import OUTSKIRTS
from utilityagent_lab.saves import Save
from utilityagent_lab.scenarios import CENTER, generate, load_scenario


@dataclass(frozen=True)
class Choice:
    world: Path | None = None
    center: Position | None = None
    scenario: str | None = None
    seed: int = 0
    version: str | None = None
    pressure: str | None = None
    """A scenario whose pressure and difficulty are laid over the village."""


def open_village(choice: Choice, settings: Settings, warn: Callable[[str], None]) -> SandboxHost:
    """The pressure in the settings is applied too, and wins over a scenario's wherever it is not 0."""
    if choice.world and choice.scenario:
        raise BadInput("Give --world or --scenario, not both. To lay a scenario over a save, use --pressure.")
    scenario, overlay = load_scenario(choice.scenario or "plains"), choice.pressure and load_scenario(choice.pressure)
    save = Save(choice.world, choice.version) if choice.world else None
    if save:
        world, center = _from_save(save, choice, settings, warn)
    else:
        world, center = generate(scenario, choice.seed, choice.version or OLDEST_VERSION), choice.center or CENTER
    world.difficulty = (overlay or scenario).values["difficulty"]
    if not MIN_Y <= center[1] <= MAX_Y:
        raise BadInput(f"The center's y must be from {MIN_Y} to {MAX_Y}.")
    host = SandboxHost(world, Box.around(center, settings["village.radius"], settings["village.height"]))
    world.area = host.box.grown(OUTSKIRTS, 0)
    _check(host, save, warn)
    layers = [{} if save else scenario.pressure, overlay.pressure if overlay else {}, settings]
    apply_pressure(host, {key: next((it[key] for it in reversed(layers) if it.get(key)), 0) for key in PRESSURE}, warn)
    return host


def _check(host: SandboxHost, save: Save | None, warn: Callable[[str], None]) -> None:
    world, center, grid = host.world, host.box.center, host.blocks()
    unknown, chunks = grid.unknown_chunks(), host.box.chunks()
    gaps = _name_gaps({at: save.gaps[at] if save else "missing" for at in unknown})
    if len(unknown) == len(chunks):
        raise BadInput(f"No village is in reach of {triple(center)}: none of the chunks there can be read.{gaps}")
    if all(entity.kind != "villager" for entity in host.entities()) and not grid.find(
        lambda it: block_id(it) == "bell"
    ):
        raise BadInput(f"No village is in reach of {triple(center)}: the box has no villager and no bell.")
    if unknown:
        warn(
            f"{len(unknown)} of the box's {len(chunks)} chunks are unknown. "
            f"The agent observes the rest, and never builds there.{gaps}"
        )
    if strangers := sorted({it.kind for it in host.entities() if it.is_creature} - world.ids.entities.keys()):
        warn(f"These kinds are not known, and are taken to be friendly: {plain(', '.join(strangers), 200)}.")


def _name_gaps(gaps: dict[tuple[int, int], str]) -> str:
    named = {why: [f"({x}, {z})" for (x, z), reason in gaps.items() if reason == why] for why in gaps.values()}
    return "".join(f"\n  {plain(why, 200)}: {listed(chunks, 30, ' ')}" for why, chunks in sorted(named.items()))


def _from_save(save: Save, choice: Choice, settings: Settings, warn: Callable[[str], None]) -> tuple[World, Position]:
    world = World(save.chunk, choice.seed, save.version)
    if choice.center:
        return world, choice.center
    villages = save.villages(settings["village.radius"])
    if not villages:
        raise BadInput(f"No village was found in {choice.world}: no bell has villagers near it. Give --center X,Y,Z.")
    described = ["{},{},{} ({} villagers)".format(*bell, count) for bell, count in villages]
    warn(
        f"Taking the largest village, at {described[0]}."
        + (f" Others: {'; '.join(described[1:9])}." if described[1:] else "")
    )
    return world, villages[0][0]
