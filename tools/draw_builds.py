"""Carries out actions in a sandbox village, and draws what they built from several sides.

python tools/draw_builds.py build_house build_wall light_up --scenario desert --out out/desert
"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from block_painter import Painter
from PIL import Image

from utilityagent.agent.day import run_day
from utilityagent.agent.setup import load_setup
from utilityagent.agent.village import Village
from utilityagent.config import load_settings
from utilityagent.journal.days import Day
from utilityagent.journal.journal import StoredJournal
from utilityagent.llm import Reply
from utilityagent.llm.metering import Model
from utilityagent.messages.orders import in_plain_words
from utilityagent.util.codec import Json
from utilityagent.util.geometry import Box
from utilityagent_lab.cli.verbs import reporting_problems
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.sandbox import SandboxHost

_SIDES = {"south": 30, "east": 120, "north": 210, "west": 300}
_WIDTH = 1800


class _Obedient(Model):
    """In place of a model: it asks for the action that it was given."""

    item: Json

    def send(self, stage: str, prompt: str, schema: Json | None) -> Reply:
        return Reply(json.dumps({"description": "", "actions": [self.item]}), "stop", 0, 0)


def carry_out(host: SandboxHost, actions: Sequence[str], folder: str) -> list[Day]:
    """One a day, through the guard, with no time passing. `build_house:north` names a place."""
    model = _Obedient()
    setup = load_setup(load_settings(None, ["agent.repairs=0"]), host.version)
    village, days = Village(host, setup, StoredJournal(folder), model), []
    for action in actions:
        name, _, place = action.partition(":")
        model.item = {"action": name} | ({"area" if name == "light_up" else "place": place} if place else {})
        days.append(run_day(village, "now"))
    return days


def sheet(rows: Sequence[Sequence[Image.Image]]) -> Image.Image:
    heights = [max(it.height for it in row) + 16 for row in rows]
    page = Image.new("RGB", (_WIDTH, sum(heights)), rows[0][0].getpixel((0, 0)))
    for index, row in enumerate(rows):
        for place, it in enumerate(row):
            middle = _WIDTH * (2 * place + 1) // (2 * len(row))
            page.paste(it, (middle - it.width // 2, sum(heights[: index + 1]) - it.height - 8))
    return page


def views(host: SandboxHost, box: Box, in_a_row: int, is_night: bool) -> list[Image.Image]:
    painter, across = Painter(host.world, box, is_night), max(box.x2 - box.x1, box.z2 - box.z1) + 1
    return [painter.paint(side, _WIDTH / in_a_row / across / 1.42) for side in _SIDES.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("actions", nargs="+", help="such as build_wall, or build_house:north")
    parser.add_argument("--scenario")
    parser.add_argument("--world", type=Path)
    parser.add_argument("--center", type=lambda text: tuple(map(int, text.split(","))), metavar="X,Y,Z")
    parser.add_argument("--night", action="store_true", help="show the light, with unlit ground in dark blue")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the pictures")
    options = parser.parse_args()
    host = open_village(VillageSpec(options.world, options.center, options.scenario), load_settings(), print)
    with tempfile.TemporaryDirectory() as folder:
        days = carry_out(host, options.actions, folder)
    orders = [order for day in days for order in day.orders]
    for order in orders:
        print(f"{in_plain_words(order)}. {order.refusal or order.shortfall}")
    rooms = [it.build.box for it in orders if it.build and it.build.kind != "wall"]
    options.out.mkdir(parents=True, exist_ok=True)
    plots = [it.grown(6, 0)._replace(y1=it.y1 - 4, y2=it.y1 + 10) for it in rooms]
    (options.out / "buildings.png").unlink(missing_ok=True)
    if plots:
        sheet([views(host, it, 4, options.night) for it in plots]).save(options.out / "buildings.png")
    lowest = min([host.box.center[1] - 8] + [it.extent.y1 for it in orders if it.extent]) - 2
    for side, view in zip(_SIDES, views(host, host.box._replace(y1=lowest), 1, options.night), strict=True):
        view.save(options.out / f"village-from-the-{side}.png")


if __name__ == "__main__":
    reporting_problems(main)
