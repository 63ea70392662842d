"""Runs a village for some days, in this process or through the jar. The clock stands still while the agent works."""

import json
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path

from utilityagent.agent.day import conclude, run_day
from utilityagent.agent.village import Village
from utilityagent.journal.days import Day
from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.profile import check_model
from utilityagent.llm.spending import Ledger
from utilityagent.planning.planners.lookahead import NEEDS_THE_SANDBOX
from utilityagent.util.errors import BadInput, HostFault
from utilityagent.util.files import require_room_for_a_day
from utilityagent_lab.runs.debrief import debrief
from utilityagent_lab.runs.journals import days_in, journals_in
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.sandbox.clock import advance, ticks_to_dawn
from utilityagent_lab.sandbox.world import DAY
from utilityagent_lab.standin import StandIn
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER, install_settings, without_pressure
from utilityagent_lab.standin.process import find_java

_SPARE_SECONDS = 300
_EVERY_DAWN = {"schedule.every-nth-dawn": 1, "schedule.back-off-after": 0}
"""A run has one day for each dawn, with or without the jar."""


def check_can_run(village: Village, jar: Path | None) -> None:
    """Everything that would be wrong on each day, found before anything is written."""
    if village.settings.agent.approval:
        raise BadInput("agent.approval needs an admin. Turn it off for `run`, or try it with `utilityagent server`.")
    if village.setup.needs_model and isinstance(village.model, MeteredModel):
        check_model(village.settings)
    if jar and village.setup.planner.needs_forks:
        raise BadInput(NEEDS_THE_SANDBOX)
    if jar and village.setup.story:
        raise BadInput("A scenario with a cast, a brief or choices runs only without --jar.")
    if jar:
        find_java(jar)


def run_here(village: Village, world: World, days: int) -> Iterator[Day]:
    """Up to that many days in all."""
    for index in range(village.memory.day_count, days):
        reach_next_dawn(village, world)
        yield run_day(village, "dawn" if index else "start")


def reach_next_dawn(village: Village, world: World) -> None:
    """Lets the last day and its night pass, unless they have."""
    if village.memory.day_count:
        advance(world, _ticks_to_dawn_after(village.today, world))


def take_final_reading(village: Village, world: World) -> None:
    """At the dawn after the last day, unless it has been taken. Any debrief follows it."""
    if not village.today.final:
        reach_next_dawn(village, world)
        conclude(village)
    debrief(village)


def after_the_jar(village: Village) -> Village:
    """The plugin's village, for the lab to take its final reading. The plugin would begin another day at that dawn."""
    village.host.news()  # What has happened so far is in the plugin's journal. The sandbox's own news starts here.
    out = Path(village.journal.folder)
    return Village.open(village.host, village.setup, str(journals_in(out)[0].parent), Ledger(str(out / PLUGIN_FOLDER)))


def _ticks_to_dawn_after(day: Day, world: World) -> int:
    """A run that is carried on after its final reading is already there."""
    is_there = world.game_time > day.clock.game_time and ticks_to_dawn(world) == DAY
    return 0 if is_there else ticks_to_dawn(world)


def run_in_jar(village: Village, world: World, days: int, jar: Path, home: str | None) -> Iterator[Day]:
    """Only the village's settings and box are used here. The jar's own agent does the work."""
    out, settings = Path(village.journal.folder), village.settings
    patience = _SPARE_SECONDS + settings.model.timeout_seconds * settings.limits.calls_per_day
    env = install_settings(out, without_pressure(settings).changed(_EVERY_DAWN), home)
    require_room_for_a_day(str(out))
    heard: list[str] = []
    thoughts = _Thoughts(out)
    finished = days_in(out) if journals_in(out) else []
    days_done = len(finished)
    if not days_done:  # It may have been adopted, and then killed before its first day.
        shutil.rmtree(out / PLUGIN_FOLDER / "villages", ignore_errors=True)
    # The sandbox lives as if a player were watching, so the plugin is shown one.
    onlooker = Mob.create(world.ids, str(uuid.UUID(int=1)), "player", village.host.box.center)
    try:
        with StandIn(jar, out, world, heard.append, env, onlooker) as server:
            if days_done:
                _see_the_day_out(server, world, thoughts, patience)
            else:
                server.type("utilityagent start world {} {} {}".format(*village.host.box.center))
            for index in range(days_done, days):
                require_room_for_a_day(str(out))
                if index:
                    server.pass_time(_ticks_to_dawn_after(finished[index - 1], world))
                _see_the_day_out(server, world, thoughts, patience)
                finished = [day for day in days_in(out) if day.end] if journals_in(out) else []
                if len(finished) <= index:
                    raise HostFault(f"The plugin did not finish day {index + 1}. It last said: {heard[-1]}")
                yield finished[index]
    finally:
        with (out / "server.log").open("a", encoding="utf-8") as log:
            log.writelines(f"{line}\n" for line in heard)


def _see_the_day_out(server: StandIn, world: World, thoughts: "_Thoughts", patience: float) -> None:
    while True:
        server.run_until(lambda: thoughts.until() > world.game_time or server.is_idle(), patience)
        if thoughts.until() <= world.game_time:
            return
        server.pass_time(thoughts.until() - world.game_time)


class _Thoughts:
    """Follows the plugin's journal, for the game time that it is waiting for."""

    def __init__(self, server: Path) -> None:
        self._server = server
        self._journals: list[Path] = []
        self._read = 0
        self._until = 0

    def until(self) -> int:
        self._journals = self._journals or journals_in(self._server)
        if self._journals and self._journals[0].stat().st_size > self._read:
            with self._journals[0].open("rb") as journal:
                journal.seek(self._read)
                for line in (line for line in journal if line.endswith(b"\n")):
                    self._read += len(line)
                    self._until = json.loads(line).get("until", self._until)
        return self._until
