"""Small villages and test data, made without the lab so that Jython can use them."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import json
import os

import pytest

from utilityagent.config import load_settings
from utilityagent.guard import Guard
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity
from utilityagent.world.view import Creations, View

_THIS_FILE = __file__.decode("utf-8") if isinstance(__file__, bytes) else __file__
ROOT = os.path.join(os.path.dirname(os.path.abspath(_THIS_FILE)), os.pardir, os.pardir)
IDS = Ids()
BOX = Box.around((0, 64, 0), 12, 8)


def data(name):
    with io.open(os.path.join(ROOT, "tests", "data", name), encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def guard(*overrides):
    return Guard(load_settings(None, overrides), IDS)


def grid(blocks=None, box=BOX, dark=()):
    """Grass at y 63, with these blocks added. It is lit, except where it is dark."""
    palette, runs = [], []
    for position in box.positions():
        y = position[1]
        state = (blocks or {}).get(position) or ("air" if y > 63 else "grass_block[snowy=false]" if y == 63 else "dirt")
        if state not in palette:
            palette.append(state)
        runs += [palette.index(state), 1]
    made = Grid.from_runs({"box": box, "palette": palette, "runs": runs})
    made.light = "".join("0" if position in dark else "1" for position in box.positions())
    return made


def entity(kind, x, z, health=20.0, max_health=20.0, y=64, **details):
    identity = "00000000-0000-4000-8000-%04d%04d%04d" % (x + 500, y, z + 500)
    hostile = IDS.nature(kind) == "hostile"
    width, height = IDS.size(kind)
    return Entity(identity, kind, (x + 0.5, float(y), z + 0.5), width, height, health, max_health, hostile, **details)


def view(blocks=None, entities=(), creations=None, dark=()):
    return View(IDS, BOX.center, grid(blocks, dark=dark), list(entities), creations or Creations())


def rule(text, village, *overrides):
    judge = guard(*overrides)
    return judge.rule(judge.vet(text, BOX.center, BOX).parsed.command, village, None)


def written(ruling):
    return {position for step in ruling.steps for position in step.writes}


def texts(ruling):
    return [step.command.text() for step in ruling.steps]


def refusal(text, village, *overrides):
    with pytest.raises(Refusal) as caught:
        rule(text, village, *overrides)
    return "%s" % caught.value


def write(folder, name, text, encoding="utf-8"):
    path = os.path.join("%s" % folder, name)
    with io.open(path, "wb") as stream:
        stream.write(text.encode(encoding))
    return path
