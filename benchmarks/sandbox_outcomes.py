"""What comes out of the sandbox's rules, over many seeds. The tests hold it to the same comparisons."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from utilityagent.actions import Menu
from utilityagent.agent.setup import load_setup
from utilityagent.config import load_settings
from utilityagent.config.settings import SCENARIOS
from utilityagent.journal import records
from utilityagent.journal.state import AgentState
from utilityagent.minecraft.blocks import is_bed
from utilityagent.observation import observe
from utilityagent.observation.looking import look
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.world import DAY

SEEDS = range(20)
QUIET = str(Path(__file__).with_name("quiet.yml"))


class Trial:
    """A scenario, in which the agent's own actions can be carried out."""

    def __init__(self, scenario: str, seed: int) -> None:
        settings = load_settings()
        self.host: SandboxHost = open_village(VillageSpec(scenario=scenario, seed=seed), settings, lambda _: None)
        self._setup, self._state = load_setup(settings, self.host.version), AgentState()

    def act(self, action: str, **details: Any) -> None:
        view = look(self.host, self._setup.ids, self._state)
        work = Menu(view, observe(view), self._setup.guard.policy).work({"action": action} | details, view)
        self.host.ask(work.commands)
        if work.build:
            self._state.add(records.Build(work.build.kind, work.build.box))

    def live(self, days: int) -> Counter[str]:
        """Counts what befalls friendly creatures: `died`, `hurt`, `breeding`, and other reasons to spawn."""
        counts: Counter[str] = Counter()

        def hear(it: GameEvent) -> None:
            if it.type != "block" and it.mob and not it.mob.hostile:
                counts[it.cause if it.type == "spawned" else it.type] += 1

        self.host.world.listeners.append(hear)
        advance(self.host.world, days * DAY)
        return counts


def siege_deaths(seed: int, *actions: str) -> int:
    trial = Trial("siege", seed)
    for action in actions:
        trial.act(action)
    return trial.live(2)["died"]


def guarded_siege_deaths(seed: int) -> int:
    trial = Trial("siege", seed)
    trial.act("summon", creature="iron_golem", count=4, where="center")
    return trial.live(2)["died"]


def desert_injuries(seed: int, is_cleared: bool) -> int:
    trial = Trial("desert", seed)
    if is_cleared:
        trial.act("remove_hazard", hazard="cactus")
    return trial.live(1)["hurt"]


def breeder_births(seed: int, has_beds: bool) -> int:
    """The village outside has no spare bed, so any birth is the breeder's."""
    trial = Trial(QUIET, seed)
    old_beds = trial.host.blocks().find(is_bed)
    trial.act("build_breeder", place="east")
    trial.act("summon", creature="villager", count=2, where="breeder")
    new_beds = set(trial.host.blocks().find(is_bed)) - set(old_beds)
    trial.host.ask([] if has_beds else ["setblock {} {} {} air".format(*at) for at in new_beds])
    return trial.live(2)["breeding"]


def quiet_days(seed: int, days: int = 3) -> Counter[str]:
    return Trial(QUIET, seed).live(days)


def idle_losses(choice: VillageSpec, days: int = 6) -> tuple[int, int, int]:
    """How many villagers there were at first, and how many of those are dead and are wounded at the end."""
    host = open_village(choice, load_settings(), lambda _: None)
    founders = [host.world.mobs[it.id] for it in host.entities() if it.kind == "villager"]
    advance(host.world, days * DAY)
    alive = [mob for mob in founders if mob.died_at is None]
    return len(founders), len(founders) - len(alive), sum(mob.health < mob.max_health for mob in alive)


if __name__ == "__main__":
    measures: dict[str, Callable[[int], float]] = {
        "siege, deaths in two days: untouched": siege_deaths,
        "  lit": lambda seed: siege_deaths(seed, "light_up"),
        "  walled": lambda seed: siege_deaths(seed, "build_wall"),
        "  lit and walled": lambda seed: siege_deaths(seed, "build_wall", "light_up"),
        "  with four more golems": guarded_siege_deaths,
        "desert, injuries in a day: untouched": lambda seed: desert_injuries(seed, False),
        "  cacti removed": lambda seed: desert_injuries(seed, True),
        "breeder, births in two days": lambda seed: breeder_births(seed, True),
        "  beds taken out": lambda seed: breeder_births(seed, False),
        "quiet village, golems called up in ten days": lambda seed: quiet_days(seed, 10)["village_defense"],
    }
    for name, measure in measures.items():
        values = [measure(seed) for seed in SEEDS]
        print(f"{name}: mean {sum(values) / len(values):.2f}, from {min(values):g} to {max(values):g}.", flush=True)
    for name in SCENARIOS:
        counts, dead, wounded = zip(
            *(idle_losses(VillageSpec(scenario=name, seed=seed)) for seed in range(5)), strict=True
        )
        print(f"{name}, idle for six days, of {counts[0]} villagers: dead {dead}, wounded {wounded}.", flush=True)
