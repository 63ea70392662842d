"""An experiment's file, and a model whose replies depend only on what it is asked."""

import csv
import json
import threading
import zlib

from fake_model import FakeModel, actions

SMALL = "{village.radius: 24, village.height: 12}"


def experiment_file(folder, conditions, days=2, seeds=2, settings=SMALL, more=""):
    lines = "".join(f"  {name}: {changes}\n" for name, changes in conditions.items())
    path = folder / "question.yml"
    path.write_text(f"days: {days}\nseeds: {seeds}\nsettings: {settings}\nconditions:\n{lines}{more}", encoding="utf-8")
    return path


def rows_of(out):
    with (out / "days.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def statuses_of(out):
    paths = sorted(out.glob("runs/*/*/*/status.json"))
    return {"/".join(it.parts[-3:-1]): json.loads(it.read_text())["status"] for it in paths}


class Steady(FakeModel):
    """`before_reply` is called with the number of each request."""

    def __init__(self, before_reply=lambda number: None, plan="Summon {count} cows."):
        super().__init__()
        self.before_reply = before_reply
        self._plan = plan
        self._one_at_a_time = threading.Lock()

    @property
    def flags(self):
        return f"--set=model.url={self.url}", "--set=model.name=steady"

    def _answer(self, *request):
        with self._one_at_a_time:
            body = json.loads(next(it for it in request if isinstance(it, str) and it.startswith("{")))
            count = 1 + zlib.crc32(body["messages"][0]["content"].encode()) % 4
            summons = actions({"action": "summon", "creature": "cow", "count": count})
            usual = summons if "response_format" in body else self._plan.format(count=count)
            self.script[:] = [self.before_reply(len(self.requests) + 1) or usual]
            super()._answer(*request)
