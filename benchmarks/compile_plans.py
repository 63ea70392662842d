"""Compiles plans with a real local model, runs them in the sandbox, and judges each by what changed in the world."""

import argparse
import contextlib
import copy
import json
import tempfile
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from unittest import mock

import yaml
from plan_villages import host_with, prebuild

from utilityagent.agent import day as cycle
from utilityagent.agent.setup import load_setup
from utilityagent.agent.village import Village
from utilityagent.config import Settings, load_settings
from utilityagent.minecraft.blocks import block_id
from utilityagent.planning import drafter as drafting
from utilityagent.util.geometry import COMPASS, direction
from utilityagent.world.grid import Grid
from utilityagent_lab.cli import verbs as cli
from utilityagent_lab.demo import MODEL
from utilityagent_lab.display import note
from utilityagent_lab.local_models import ollama
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.sandbox.clock import advance

Case = dict[str, Any]

# How many of each a plan may place without having asked. Any build may have a few lights.
SIGNS_OF_OTHER_WORK = {"*torch": 4, "lantern": 12}
SIGNS_OF_OTHER_WORK |= dict.fromkeys(["*_bed", "*_fence", "bell", "composter", "farmland", "lectern"], 0)


def shortfall(case: Case, village: Village, world: World, blocks: Grid, mobs: dict[str, Mob]) -> str | None:
    """How the world differs from what the plan asked for, if it does."""
    grid, now = world.grid(blocks.box), {mob.id: mob for mob in world.living() if mob.max_health}
    changes = [(at, block_id(new)) for at, old, new in grid.changes_since(blocks) if block_id(old) != block_id(new)]
    kept = [(mobs[key], mob) for key, mob in now.items() if key in mobs]
    creatures = {
        "summoned": [mob for key, mob in now.items() if key not in mobs],
        "removed": [mob for key, mob in mobs.items() if key not in now],
        "moved": [mob for old, mob in kept if old.position != mob.position],
    }
    for deed, affected in creatures.items():
        if Counter(mob.kind for mob in affected) != case.get(deed, {}):
            return f"{deed} {dict(Counter(mob.kind for mob in affected))}"
    hurt = [old.id for old, _ in kept if old.kind == case.get("healed") and old.health < old.max_health]
    if [old.id for old, mob in kept if mob.health > old.health] != hurt:
        return "healed the wrong creatures, or none"
    least, most = case.get("blocks", (0, 0))
    if not least <= len(changes) <= most:
        return f"changed {len(changes)} blocks"
    for pattern, count in case.get("placed", {}).items():
        if sum(fnmatchcase(name, pattern) for _, name in changes) < count:
            return f"too few {pattern}"
    for pattern, allowed in SIGNS_OF_OTHER_WORK.items():
        is_asked = pattern in case.get("placed", {}) or pattern in case.get("also", ())
        if not is_asked and sum(fnmatchcase(name, pattern) for _, name in changes) > allowed:
            return f"placed {pattern} unasked"
    if "gone" in case and grid.find(lambda state: block_id(state) == case["gone"]):
        return f"{case['gone']} is left"
    places = [at for at, _ in changes] + [mob.position for mob in creatures["summoned"] + creatures["moved"]]
    return None if "toward" not in case or is_toward(case["toward"], places, village) else "in the wrong place"


def is_toward(name: str, places: list[Any], village: Village) -> bool:
    if name not in COMPASS:
        box = next(build.box for build in village.memory.state.creations().builds if build.kind == name)
        return all(box.grown(0, 1).contains(place) for place in places)
    middle = [sum(axis) / len(places) for axis in zip(*places, strict=True)]
    return name in direction(village.host.box.center, middle)


def try_plan(case: Case, settings: Settings) -> Counter[str]:
    host = host_with(case.get("with", []))
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as patches:
        village = Village.open(host, load_setup(settings, host.version), folder)
        for kind in {"pen", "breeder"}.intersection(case.get("with", ())):
            prebuild(village, kind)
        patches.enter_context(mock.patch.object(drafting.Drafter, "_ask_for_a_plan", return_value=case["plan"]))
        blocks, mobs = host.blocks(), copy.deepcopy(host.world.mobs)
        day = cycle.run_day(village, "now")
        advance(host.world, 200)
        miss = day.error or shortfall(case, village, host.world, blocks, mobs)
    labels = [order.label for order in day.orders]
    note(f"{'MISS' if miss else 'ok  '} {case['plan'][:60]} => {labels[:4]} {miss or ''}")
    tally = Counter(command.status for command in day.results)
    return tally + Counter(plans=1, as_written=not miss, tokens=day.tokens.total)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default=MODEL, help="a ChatML model on Hugging Face, or its name at --url")
    parser.add_argument("--url", help="a model server that is running already, in place of our own Ollama")


def serving(options: argparse.Namespace) -> contextlib.AbstractContextManager[list[str]]:
    given = [f"model.url={options.url}", f"model.name={options.model}"]
    return contextlib.nullcontext(given) if options.url else ollama.serve(options.model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_model_options(parser)
    parser.add_argument("--plans", choices=["report", "tuning"], default="report")
    parser.add_argument("--compiler", choices=["actions", "commands"], action="append")
    options = parser.parse_args()
    cases = yaml.safe_load(Path(__file__).with_name("plans.yml").read_text())[options.plans]
    cases.sort(key=lambda case: case.get("with", []))  # Like villages share a prompt, which the server caches.
    with serving(options) as served:
        for compiler in options.compiler or ["actions", "commands"]:
            fixed = [f"agent.compiler={compiler}", "model.temperature=0", "model.max-output-tokens=300"]
            settings = load_settings(None, served + fixed)
            total = sum((try_plan(case, settings) for case in cases), Counter[str]())
            sent = total["done"] + total["no-effect"] + total["error"]
            summary = {
                "compiler": compiler,
                "plans carried out as written": f"{total['as_written']} of {total['plans']}",
                "commands that succeeded": f"{total['done']} of {sent + total['refused']}",
                **{status: total[status] for status in ("no-effect", "error", "refused")},
                "tokens for each plan": total["tokens"] // total["plans"],
            }
            print(json.dumps(summary), flush=True)


if __name__ == "__main__":
    cli.reporting_problems(main)
