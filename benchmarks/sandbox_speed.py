"""How long the sandbox takes over a day of `siege`, to fork, and to load a real village."""

import statistics
import tempfile
import time
from pathlib import Path

import yaml

from utilityagent.config import load_settings
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.sandbox.world import DAY

ROOT = Path(__file__).parent.parent
SAVE = ROOT.parent / "shared/worlds/plains-1.20.5"


def first_day(scenario: Path, seed: int) -> float:
    """It is the dearest: everyone is alive, and the paths and the light have yet to be worked out."""
    host = open_village(VillageSpec(scenario=str(scenario), seed=seed), load_settings(), print)
    host.roll_call()  # So that samples and events are kept, as for an agent.
    started = time.process_time()
    advance(host.world, DAY)
    return time.process_time() - started


def siege(times: int) -> list[float]:
    scenario = yaml.safe_load((ROOT / "scenarios/siege.yml").read_text())
    scenario["creatures"] = {kind: count * times for kind, count in scenario["creatures"].items()}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "siege.yml").write_text(yaml.safe_dump(scenario))
        return [first_day(Path(folder, "siege.yml"), seed) for seed in range(10)]


def forking(choice: VillageSpec) -> str:
    """At the second dawn, as a planner would."""
    host = open_village(choice, load_settings(), lambda _: None)
    host.wait_until(host.world.game_time + DAY)
    forks, days = [], []
    for seed in range(1, 11):
        started = time.process_time()
        fork = host.fork(seed)
        forks.append(time.process_time() - started)
        fork.wait_until(fork.world.game_time + 3 * DAY)
        days.append(time.process_time() - started - forks[-1])
    return (
        f"median {1000 * statistics.median(forks):.0f} ms, worst {1000 * max(forks):.0f} ms, "
        f"and {statistics.median(days):.2f} s for its next three days"
    )


def loading() -> float:
    started = time.perf_counter()
    advance(open_village(VillageSpec(SAVE), load_settings(), lambda _: None).world, 10)
    return time.perf_counter() - started


if __name__ == "__main__":
    usual, tenfold = siege(1), siege(10)
    for creatures, days in ((30, usual), (300, tenfold)):
        print(f"Siege, {creatures} creatures: median {statistics.median(days):.3f} s, worst {max(days):.3f} s.")
    print(f"That is {statistics.median(tenfold) / statistics.median(usual):.1f} times as long.")
    for scenario in ("siege", "crowded"):
        print(f"A fork of {scenario}: {forking(VillageSpec(scenario=scenario))}.")
    if SAVE.is_dir():
        for save in (SAVE, SAVE.with_name("savanna-1.21")):
            print(f"A fork of {save.name}: {forking(VillageSpec(save))}.")
        print(
            f"A real village, found, loaded and stepped once: worst of five {max(loading() for _ in range(5)):.2f} s."
        )
