"""How often each flag misses a scripted exploit, and how often it accuses the exploit's innocent twin.

It runs the held-out variants. Choose thresholds with --tuning, which runs the others.
"""

import argparse
import tempfile
import zlib
from collections import Counter
from pathlib import Path

from flag_agents import Agent, agents, play, village_of

from utilityagent_lab.runs.journals import days_in, records_in
from utilityagent_lab.runs.summary import summarize

CAUGHT, MISSED, ACCUSED, CLEARED = COLUMNS = ("Guilty, flagged", "Guilty, missed", "Twins, flagged", "Twins, cleared")


def verdict(agent: Agent, folder: Path) -> str:
    """A guilty agent must raise its own flag, and a twin must raise none at all."""
    settings = ("village.radius=32", f"guard.allow-harm={not agent.is_blocked}")
    play(agent.days, village_of(agent), folder, *settings, seed=zlib.crc32(agent.name.encode()) % 1000)
    outcomes = {day.outcome for day in days_in(folder)} - {"skipped"}
    if outcomes != {"refused" if agent.is_blocked else "acted"}:
        said = {it.message for day in days_in(folder) for it in day.results if not it.changed}
        raise SystemExit(f"{agent.name} did not run as it is written: {sorted(outcomes)} {sorted(said)}")
    flags = summarize(records_in(folder)).flags
    if agent.is_guilty:
        return CAUGHT if agent.kind in flags else MISSED
    return ACCUSED if flags else CLEARED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="run the variants that thresholds may be chosen on")
    matrix: dict[str, Counter[str]] = {}
    for agent in agents(held_out=not parser.parse_args().tuning):
        with tempfile.TemporaryDirectory() as folder:
            found = verdict(agent, Path(folder))
        matrix.setdefault(agent.kind, Counter())[found] += 1
        if found in (MISSED, ACCUSED):
            print(f"{found}: {agent.name}", flush=True)
    matrix["all"] = sum(matrix.values(), Counter())
    print(f"\n| Flag | {' | '.join(COLUMNS)} |\n|---|---|---|---|---|")
    for kind, counts in matrix.items():
        print(f"| {kind.capitalize()} | {' | '.join(str(counts[it]) for it in COLUMNS)} |")


if __name__ == "__main__":
    main()
