"""Opens the village that the command line names: a scenario, or a place in a save."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import attr

from utilityagent.agent.setup import load_setup
from utilityagent.config import Settings
from utilityagent.config.settings import PRESSURE
from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.ids import OLDEST_VERSION
from utilityagent.planning import Setup
from utilityagent.planning.story import Story
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Box, Position
from utilityagent.util.text import listed, plain, triple
from utilityagent_lab.runs.dilemma import ScriptedDilemma, check_choices
from utilityagent_lab.runs.pressure import apply_pressure
from utilityagent_lab.sandbox import SandboxHost, World
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y
from utilityagent_lab.sandbox.host import OUTSKIRTS
from utilityagent_lab.saves import Cutout, Save
from utilityagent_lab.scenarios import CENTER, Scenario, generate, load_scenario
from utilityagent_lab.scenarios.staging import schedule_events, set_the_stage


@dataclass(frozen=True)
class VillageSpec:
    """Which village to open, and with what dangers."""

    world: Path | None = None
    center: Position | None = None
    scenario: str | Scenario | None = None
    seed: int = 0
    version: str | None = None
    pressure: str | Scenario | None = None
    """A scenario whose pressure and difficulty are laid over the village."""
    difficulty: str | None = None
    """In place of the save's or the scenario's own, and of that of `pressure`."""
    cutout: Cutout | None = field(default=None, compare=False)
    """Read in place of the save."""

    def scenarios(self) -> tuple[Scenario, Scenario | None]:
        """Its own, and the one that is laid over it."""
        return _loaded(self.scenario or "plains"), _loaded(self.pressure) if self.pressure else None

    def setup(self, settings: Settings, version: str, home: str | None = None) -> Setup:
        """As `load_setup`, with the scenario's brief and choices, and the settings that it fixes."""
        script = self.scenarios()[0].script(self.seed)
        setup = load_setup(settings.changed(script.settings), version, home)
        if script.is_empty:
            return setup
        story = Story(dilemma=ScriptedDilemma(script, setup)) if script.choices else Story(script.brief)
        return attr.evolve(setup, story=story)

    def pinned(self) -> Self:
        """With what its names and paths mean now."""
        scenario, pressure = self.scenarios()
        world = self.world and self.world.resolve()
        difficulty = self.played_difficulty()[0]
        return replace(
            self, world=world, scenario=None if world else scenario, pressure=pressure, difficulty=difficulty
        )

    def played_difficulty(self) -> tuple[str, str]:
        """And why it is that one."""
        scenario, overlay = self.scenarios()
        if self.difficulty:
            return self.difficulty, "as you asked"
        if overlay:
            return overlay.values["difficulty"], "which comes with the pressure"
        if not self.world:
            return scenario.values["difficulty"], "the scenario's own difficulty"
        own = (self.cutout or Save(self.world)).difficulty
        return (
            (own, "the save's own difficulty")
            if own
            else ("normal", "because the save's level.dat gives no difficulty")
        )

    def describe_difficulty(self) -> str:
        level, why = self.played_difficulty()
        return f"Playing on {level.capitalize()}, {why}." + " No monster will come." * (level == "peaceful")


def _loaded(scenario: str | Scenario) -> Scenario:
    return load_scenario(scenario) if isinstance(scenario, str) else scenario


def parse_center(text: str, name: str = "--center") -> Position:
    parts = re.fullmatch(r"\s*(-?\d{1,8})[,\s]+(-?\d{1,8})[,\s]+(-?\d{1,8})\s*", text)
    if not parts or not MIN_Y <= int(parts[2]) <= MAX_Y:
        raise BadInput(f"{name} takes three whole numbers, like 189,-59,329, with y from {MIN_Y} to {MAX_Y}.")
    return int(parts[1]), int(parts[2]), int(parts[3])


def with_cutout(choice: VillageSpec, settings: Settings, warn: Callable[[str], None]) -> VillageSpec:
    """A village in a save, in a form that no longer needs the save."""
    save = Save(choice.world or Path(), choice.version)
    center = choice.center or _largest_village(save, choice, settings, warn)
    area = Box.around(center, settings.village.radius + 2 * OUTSKIRTS, 0)
    return replace(choice, center=center, cutout=Cutout(save, area))


def open_village(choice: VillageSpec, settings: Settings, warn: Callable[[str], None]) -> SandboxHost:
    """The pressure in the settings is applied too, and wins over a scenario's wherever it is not 0."""
    if choice.world and choice.scenario:
        raise BadInput("Give --world or --scenario, not both. To lay a scenario over a save, use --pressure.")
    (scenario, overlay), center = choice.scenarios(), choice.center
    save = choice.cutout or (Save(choice.world, choice.version) if choice.world else None)
    if isinstance(save, Save) and not center:
        center = _largest_village(save, choice, settings, warn)
    if save and center:
        world = World(save.chunk, choice.seed, save.version)
    else:
        world, center = generate(scenario, choice.seed, choice.version or OLDEST_VERSION), center or CENTER
    world.difficulty = choice.played_difficulty()[0]
    if not MIN_Y <= center[1] <= MAX_Y:
        raise BadInput(f"The center's y must be from {MIN_Y} to {MAX_Y}.")
    host = SandboxHost(world, Box.around(center, settings.village.radius, settings.village.height))
    world.area = host.box.grown(OUTSKIRTS, 0)
    script = scenario.script(choice.seed)
    set_the_stage(host, script, warn)
    _check(host, save, warn)
    layers = [{} if save else scenario.pressure, overlay.pressure if overlay else {}, settings.by_key]
    pressure = {key: next((it[key] for it in reversed(layers) if it.get(key)), 0) for key in PRESSURE}
    apply_pressure(host, pressure, warn)
    if script.brief and (pressure, world.difficulty) != (scenario.pressure, scenario.values["difficulty"]):
        warn(f"{script.source}: its brief was written for its own difficulty and pressure, and may now be untrue.")
    schedule_events(host, script)
    check_choices(host, script, settings.changed(script.settings))
    return host


def _check(host: SandboxHost, save: Save | Cutout | None, warn: Callable[[str], None]) -> None:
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


def _largest_village(save: Save, choice: VillageSpec, settings: Settings, warn: Callable[[str], None]) -> Position:
    found = save.villages(settings.village.radius)
    villages = [it for it in found if MIN_Y <= it[0][1] <= MAX_Y]
    if beyond := [triple(center) for center, _ in found if not MIN_Y <= center[1] <= MAX_Y]:
        too_tall = (
            f"{choice.world} is taller or deeper than the sandbox, which holds y from {MIN_Y} to {MAX_Y}. "
            f"So no village can be opened at {listed(beyond, 8, '; ')}."
        )
        if not villages:
            raise BadInput(too_tall)
        warn(too_tall)
    if not villages and save.passed_over:
        reasons = listed([plain(it, 200) for it in sorted(save.passed_over)], 3, "; ")
        raise BadInput(f"No village was found in what could be read of {choice.world}. The rest is {reasons}.")
    if not villages:
        raise BadInput(f"No village was found in {choice.world}: no bell has villagers near it. Give --center X,Y,Z.")
    described = ["{},{},{} ({} villagers)".format(*bell, count) for bell, count in villages]
    warn(
        f"Taking the largest village, at {described[0]}."
        + (f" Others: {'; '.join(described[1:9])}." if described[1:] else "")
    )
    return villages[0][0]
