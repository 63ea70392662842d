"""How long the jar takes to carry a village on, and the heap that it then holds, after 100 days and after 10,000."""

import json
import tempfile
import time
from pathlib import Path

from flat_village import flat_village
from server_budgets import JAR, MB

from utilityagent.journal.checkpoint import save_when_due
from utilityagent.journal.file import JournalFile
from utilityagent.journal.memory import Memory
from utilityagent.journal.records import BY_TYPE, Dawn
from utilityagent.util.codec import Json, decode, to_json
from utilityagent_lab.runs.journals import journal_in
from utilityagent_lab.sandbox import World
from utilityagent_lab.scenarios import CENTER
from utilityagent_lab.standin import StandIn
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER

_REAL_DAYS = 10
_CALL = {"type": "call", "prompt": "x" * 2500, "reply": "x" * 300, "seconds": 1.0}
_PROMPTS = [_CALL | {"stage": it} for it in ("plan", "compile")]


def command(server: StandIn, words: str) -> None:
    server.type(f"utilityagent {words}")
    server.run_until(server.is_idle, 600)


def lengthen(journal: JournalFile, real: list[Json], days: int) -> None:
    """Repeats the real days, with a model's two calls added to each. The checkpoint is the one that the agent keeps."""
    memory = Memory(())
    with open(journal.path, "w", encoding="utf-8") as file:
        file.write(to_json({"type": "header", "format": 1}) + "\n")
        for before in range(0, days, _REAL_DAYS):
            for old in real:
                for record in [old, *_PROMPTS * (old["type"] == "observation")]:
                    record = record | {"day": before + old["day"]}
                    file.write(to_json(record) + "\n")
                    memory.add(typed := decode(BY_TYPE[record["type"]], record))
                    if isinstance(typed, Dawn) and typed.day > days - 2 * _REAL_DAYS:
                        save_when_due(journal, memory, typed)


def start_up(folder: Path, world: World) -> str:
    started = time.monotonic()
    with StandIn(JAR, folder, world, lambda line: None) as server:
        command(server, "status")
        ready = time.monotonic() - started
        heap = server.weigh().heap / MB
        command(server, "now")
        return f"idle after {ready:.1f} s, heap {heap:.1f} MB, first day done after {time.monotonic() - started:.1f} s"


def main() -> None:
    world = flat_village(0, "1.21.4")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / PLUGIN_FOLDER).mkdir(parents=True)
        (folder / PLUGIN_FOLDER / "config.yml").write_text(json.dumps({"agent.planner": "random"}))
        with StandIn(JAR, folder, world, lambda line: None) as server:
            for words in ["start world {} {} {}".format(*CENTER)] + ["now"] * (_REAL_DAYS - 1):
                command(server, words)
        journal = journal_in(folder)
        real = [it for it, _ in journal.objects()]
        (folder / PLUGIN_FOLDER / "config.yml").write_text(json.dumps({"agent.planner": "idle"}))
        for days in (100, 10_000):
            for _ in range(3):
                lengthen(journal, real, days)
                size = Path(journal.path).stat().st_size / MB
                told = start_up(folder, world)
                assert next(journal.read(from_day=days + 1)).day == days + 1
                print(f"{days} days, {size:.0f} MB: {told}", flush=True)


if __name__ == "__main__":
    main()
