"""`utilityagent server`: the stand-in server, for a person to type at."""

import functools
from pathlib import Path

from utilityagent.config import Settings
from utilityagent.config.loading import read_config
from utilityagent.util.errors import BadInput
from utilityagent_lab.display import note
from utilityagent_lab.runs.rules import note_rules
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.standin import StandIn, world_file
from utilityagent_lab.standin.console import Console
from utilityagent_lab.standin.plugin_folder import install_settings, without_pressure
from utilityagent_lab.standin.process import find_java


def serve(
    jar: Path, out: Path, choice: VillageSpec, settings: Settings, config: Path | None, is_configured: bool
) -> None:
    if choice.scenarios()[0].is_dilemma:
        raise BadInput("A dilemma runs only without the jar. Use `utilityagent run` or `utilityagent play`.")
    host = open_village(choice, without_pressure(settings), note)
    note(choice.describe_difficulty())
    find_java(jar)
    origin = f"scenario {choice.scenario or 'plains'}, seed {choice.seed}"
    origin = f"save {choice.world.resolve().name}" if choice.world else origin
    world_file.restore(host.world, out, origin)
    note_rules(out)
    # With no settings given, the plugin's own config.yml is left as it is.
    by_village = read_config(str(config) if config else None)[1]
    env = install_settings(out, settings, str(config.parent) if config else None, by_village) if is_configured else None
    note(
        "A stand-in for Paper {}. Type `help`, or: utilityagent start world {} {} {}".format(
            host.version, *host.box.center
        )
    )
    show = functools.partial(print, flush=True)
    try:
        with StandIn(jar, out, host.world, show, env) as stand_in:
            Console(host.world, host.box.center, show).run(stand_in)
    finally:
        world_file.store(host.world, out, origin)
