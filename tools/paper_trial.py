"""What a new server is put through: a small village is founded, and then come the self-test and three days."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

import yaml
from paper_console import Console

from utilityagent.journal.days import Day
from utilityagent.messages import chat, diagnostics
from utilityagent_lab.local_models.serving import free_address
from utilityagent_lab.runs.journals import days_in
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER

DAYS = 3
# The first start fetches Mojang's jar. Three days that fail to sprint would take an hour, and so fail too.
SECONDS_FOR_LONG_STEPS = 900

# Flat, with its grass at y 63, so that the village needs no search and is the same on every version.
_LAYERS = {"bedrock": 1, "stone": 123, "dirt": 3, "grass_block": 1}
_BELL = "8 64 8"
_LAND = "-64 -64 79 79"
"""The village's box and a chunk around it. The plugin itself never generates land."""
_VILLAGERS = ("5 64 8", "11 64 8", "8 64 5", "8 64 11")


def prepare(folder: Path, plugin: Path) -> None:
    (folder / PLUGIN_FOLDER).mkdir(parents=True)
    shutil.copy(plugin, folder / "plugins")
    settings = {"preset": "caretaker", "agent": {"planner": "rules"}, "schedule": {"sprint": True}}
    (folder / PLUGIN_FOLDER / "config.yml").write_text(yaml.safe_dump(settings))
    # Paper has statistics of its own, in which a test should not count.
    (folder / "plugins/bStats").mkdir()
    (folder / "plugins/bStats/config.yml").write_text("enabled: false\n")
    host, _, port = free_address().partition(":")
    layers = [{"block": f"minecraft:{block}", "height": height} for block, height in _LAYERS.items()]
    properties = {
        "server-ip": host,
        "server-port": port,
        "difficulty": "normal",
        "level-seed": "0",
        "level-type": "minecraft:flat",
        "generator-settings": json.dumps({"biome": "minecraft:plains", "layers": layers}),
        "generate-structures": "false",
    }
    (folder / "server.properties").write_text("".join(f"{key}={value}\n" for key, value in properties.items()))


def run(console: Console, folder: Path) -> Iterator[str]:
    """Yields each fault. The days run even after a failed self-test, since a report of both is worth more."""
    console.expect("the plugin's start", [chat.READY], SECONDS_FOR_LONG_STEPS)
    _found_village(console)
    verdict = console.ask("ua selftest confirm", diagnostics.ALL_PROVED, diagnostics.SELFTEST_FAILED)
    if verdict.startswith(diagnostics.SELFTEST_FAILED):
        yield verdict
    console.ask(f"ua start world {_BELL} name test days {DAYS}", chat.TRIAL_BEGUN)
    console.expect(f"the end of {DAYS} days", [chat.TRIAL_OVER], SECONDS_FOR_LONG_STEPS)
    console.stop()
    yield from faults_in(days_in(folder))


def _found_village(console: Console) -> None:
    """Its villagers are hurt and have no wall, so the agent has both creatures and blocks to change."""
    console.ask(f"forceload add {_LAND}", "to be force loaded")
    console.ask(f"setblock {_BELL} minecraft:bell", "Changed the block")
    for place in _VILLAGERS:
        console.ask(f"summon minecraft:villager {place} {{Health:8f}}", "Summoned new")
    # From here on, only the plugin's own tickets keep the village alive.
    console.ask("forceload remove all", "Unmarked all")


def faults_in(days: list[Day]) -> Iterator[str]:
    """By the journal, which records what the server did."""
    if len(days) != DAYS or not days[-1].final:
        yield f"The journal does not hold {DAYS} days and a final reading."
    for day in days:
        if day.error or day.outcome in ("failed", "refused"):
            yield f"Day {day.number} ended as {day.outcome}. {day.error or ''}".strip()
        if errors := [it for it in day.results if it.status == "error"]:
            yield f"On day {day.number} the server rejected `{errors[0].text}`: {errors[0].message}"
    if days and (seen := days[0].creatures.get("villager", 0)) != len(_VILLAGERS):
        yield f"The first dawn saw {seen} of the {len(_VILLAGERS)} villagers."
    if not any(day.outcome == "acted" for day in days):
        yield "The agent changed nothing on any day."
