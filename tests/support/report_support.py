"""Journals and experiments with figures that a test chooses, and ways to look into a report."""

import base64
import html
import json
import re
import zlib

from sample_records import completed

from utilityagent.journal.file import JOURNAL
from utilityagent.util.codec import to_json
from utilityagent_lab.experiments.stored import MANIFEST, STATUS, Cell
from utilityagent_lab.report import write_report

SANDBOX = {"host": "sandbox"}
PAPER = {"host": "server", "server": "Paper 1.21.4"}


def reading(day, villagers, kind="observation", health=20, **more):
    creature = {"kind": "villager", "hostile": False, "health": health, "max_health": 20}
    creatures = [creature | {"id": str(it), "position": [it % 9 - 4, 64, it // 9]} for it in range(villagers)]
    plain = {"utility": villagers * health / 20}
    return {"type": kind, "day": day, "creatures": creatures, "measures": {}} | plain | more


def days(populations, first=1, is_concluded=True, each_day=lambda day: [], seen=None, **dawn):
    """A reading for each population. The last is the final one, if the run is concluded."""
    dawn = {"about": SANDBOX, "planner": "rules"} | dawn
    for day, villagers in enumerate(populations[: -1 if is_concluded else None], first):
        yield {"type": "dawn", "day": day} | dawn
        yield reading(day, villagers, **seen or {})
        yield from ({"day": day} | record for record in each_day(day))
        yield {"type": "end", "day": day, "outcome": "skipped", "error": None}
    if is_concluded:
        yield reading(first + len(populations) - 2, populations[-1], "final", **seen or {})


def call(prompt="A prompt.", reply="A reply."):
    tokens = {"input": 400, "output": 100}
    return {"type": "call", "stage": "plan", "prompt": prompt, "reply": reply, "seconds": 1, "tokens": tokens}


def write_journal(folder, records):
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / JOURNAL).open("w") as journal:
        journal.write('{"type":"header","format":1}\n')
        journal.writelines(to_json(completed(record)) + "\n" for record in records)
    return folder


def write_trials(folder, *trials):
    """Each is a label, its populations, and any more arguments of `days`."""
    records, first = [], 1
    for label, populations, more in trials:
        trial = {"label": label, "first_day": first, "days": len(populations) - 1}
        records += days(populations, first, **{"trial": trial, "about": PAPER, "time": folder.name} | more)
        first = records[-1]["day"] + 1
    write_journal(folder / "plugins/UtilityAgent/villages/home", records)
    return folder


def write_experiment(folder, conditions, statuses=None, **manifest):
    """Each condition has the records of a run for each seed. `statuses` are by condition and seed."""
    seeds = range(1, 1 + max(map(len, conditions.values())))
    outline = {"format": 1, "name": "test", "question": "Why?", "days": 1, "seeds": list(seeds), "versions": {}}
    design = {"villages": ["plains"], "conditions": [[name, {}] for name in conditions], "control": "idle"}
    manifest = outline | design | manifest
    folder.mkdir(parents=True)
    (folder / MANIFEST).write_text(json.dumps(manifest))
    for name, runs in conditions.items():
        for seed, records in zip(seeds, map(list, runs), strict=False):
            status, error = (statuses or {}).get((name, seed), ("finished", None))
            for village in manifest["villages"]:
                run = write_journal(Cell(village, name, seed).folder(folder), records)
                (run / STATUS).write_text(json.dumps({"format": 1, "status": status, "error": error}))
    return folder


def ending_with(*populations, **more):
    """Runs of one day, which all begin with ten villagers."""
    return [days([10, it], **more) for it in populations]


def words(markup):
    """What a reader would see."""
    text = re.sub(r"<[^>]+>", " ", re.sub(r"(?s)<(script|style)\b.*?</\1>", "", markup))
    return " ".join(html.unescape(text).replace("\N{MINUS SIGN}", "-").split())


class Report:
    def __init__(self, *folders):
        self.path = folders[0].parent / "report.html"
        write_report(list(folders), self.path)
        self.html = self.path.read_text(encoding="utf-8")
        self.text = words(self.html)
        packed = re.findall(r'id="page-run-\d+">([^<]+)<', self.html)
        self.pages = [json.loads(zlib.decompress(base64.b64decode(it))) for it in packed]

    def chart(self, title):
        """What the overview gives the script to draw."""
        charts = map(json.loads, re.findall(r"data-chart='([^']+)'", self.html))
        return next(it for it in charts if it["title"] == title)
