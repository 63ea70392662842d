# -*- coding: utf-8 -*-
"""A user's own Python."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
import sys

import pytest
from samples import ROOT, entity, guard, view, write

from utilityagent.actions import Menu
from utilityagent.agent.setup import load_setup
from utilityagent.config import load_settings
from utilityagent.extensions import catalog
from utilityagent.observation import observe
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_text

HEAD = "from utilityagent.extend import *\n"
MINE = HEAD + '@framework("Mine.", empty=-1)\ndef mine(creatures):\n'
VILLAGE = [entity("villager", 0, 1, 10), entity("villager", 0, 2, 5, baby=True), entity("cow", 0, 3, 10, 10)]


def set_up(folder, source, *overrides):
    write(folder, "my ëthics.py", source)
    return load_setup(load_settings(None, ("extensions=my ëthics.py",) + overrides), "1.21.4", "%s" % folder)


def fault_of(work, *arguments):
    with pytest.raises(BadInput) as caught:
        work(*arguments)
    return ("%s" % caught.value).replace("my ëthics.py", "FILE")


def test_the_manuals_examples_work(tmp_path):
    source = "\n".join(re.findall("(?s)```python\n(.*?)```", read_text(ROOT + "/docs/research/extending.md")))
    setup = set_up(tmp_path, source, "ethics.framework=children-first", "agent.planner=nurse")
    assert setup.ethics.utility(VILLAGE) == 2.25
    assert "three times" in setup.ethics.explanation()
    menu = Menu(view(entities=VILLAGE), observe(view(entities=VILLAGE)), guard().policy, setup.actions)
    assert "for a day: protect(creature: cow|villager)" in menu.listing()
    assert (
        menu.work({"action": "protect", "creature": "cow"}, view()).commands[0].startswith("effect give @e[type=cow]")
    )


def test_a_file_in_the_folder_is_found_and_divides_alike_on_both_interpreters(tmp_path):
    (tmp_path / "extensions").mkdir()
    write(
        tmp_path / "extensions",
        "mine.py",
        "# -*- coding: utf-8 -*-\r\n" + MINE + "    return len('村') / 2",
        "utf-8-sig",
    )
    ethics = load_setup(load_settings(None, ["ethics.framework=mine"]), "1.21.4", "%s" % tmp_path).ethics
    assert (ethics.utility(VILLAGE), ethics.utility([])) == (0.5, -1)


@pytest.mark.parametrize(
    "source, expected",
    [
        (MINE + "    return (1 +* 2)\n", "FILE, line 4: this is not valid Python"),
        (MINE + "    x = 1\n    return creatures[0].helth\n", "FILE, line 5: AttributeError"),
        (MINE + "    raise ValueError('Zoë')\n", "FILE, line 4: ValueError"),
        (MINE + "    return mine.value(creatures)\n", "recursion"),
        (MINE + "    pass\n", "it must give a number, not None."),
        (MINE + "    return float('nan')\n", "it must give a number, not nan."),
        ("import sys\nsys.exit(3)\n", "FILE, line 2: SystemExit"),
        ("import numpyy\n", "FILE, line 1: "),
        ("try:\n    pass\nexcept:\n    pass\n", "FILE, line 3: write `except Exception:`"),
        (HEAD, "FILE defines nothing."),
        (MINE.replace("def mine", "def total") + "    return 1\n", "FILE: the name total is taken."),
    ],
)
def test_a_fault_names_the_file_and_the_line(tmp_path, source, expected):
    message = fault_of(set_up, tmp_path, source)
    assert expected in message
    assert "Python 2.7" not in message


@pytest.mark.parametrize(
    "line",
    [
        'return len(f"{creatures}")',
        "count: int = 1; return count",
        "return (count := 1)",
        "return len([*creatures])",
        "import statistics; return 1",
        "import math; return min(1, math.inf)",
        "return min([1], default=0)",
    ],
)
def test_python_3_runs_in_the_lab_and_is_explained_on_a_server(tmp_path, line):
    if sys.version_info[0] > 2:
        assert set_up(tmp_path, MINE + "    " + line, "ethics.framework=mine").ethics.utility(VILLAGE) > 0
    else:
        message = fault_of(set_up, tmp_path, MINE + "    " + line)
        assert message.startswith("FILE, line 4: ")
        assert message.endswith("The server runs Python 2.7, and this line needs Python 3.")


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass\n",
        MINE + "    while True:\n        pass\n",
        MINE
        + "    while True:\n        try:\n            len(creatures)\n        except Exception:\n            pass\n",
        "import itertools\n" + MINE + "    return sum(1 for _ in itertools.count())\n",
    ],
)
def test_a_runaway_loop_is_stopped(tmp_path, monkeypatch, source):
    monkeypatch.setattr(catalog, "_QUICK_SECONDS", 0.5)
    assert re.match(
        r"FILE, line \d: it was still running after 0.5 s, so it was stopped.", fault_of(set_up, tmp_path, source)
    )


def test_a_file_that_is_too_large_or_too_deep_is_refused(tmp_path):
    assert "FILE is over the limit of 1 MB." in fault_of(set_up, tmp_path, "#" * (1 << 20) + "\n")
    assert "FILE is nested too deeply" in fault_of(set_up, tmp_path, "x = " + "-" * 20000 + "1")


def test_a_planners_faults_are_found_as_it_yields(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "_SLOW_SECONDS", 0.5)
    for rest, expected in (
        ("yield 'heal'", "it must yield actions"),
        ("while True: pass", "line 5: it was still running"),
    ):
        source = HEAD + "@planner\ndef mine(situation):\n    yield {'action': 'heal'}\n    " + rest
        ideas = set_up(tmp_path, source, "agent.planner=mine").planner.ideas(None)
        assert next(ideas) == {"action": "heal"}
        assert expected in fault_of(next, ideas)


@pytest.mark.parametrize(
    "setting, placeholder",
    [
        ("ethics.framework=average", "ethics"),
        ("costs.enabled=true", "prices"),
        ("agent.decider=satisficing", "feedback"),
    ],
)
def test_a_template_that_lacks_what_a_setting_needs(tmp_path, setting, placeholder):
    (tmp_path / "prompts").mkdir()
    write(tmp_path / "prompts", "plan.txt", "Raise ${newUtility}.")
    home = "%s" % tmp_path
    assert "plan.txt lacks ${%s}, so the model" % placeholder in fault_of(
        load_setup, load_settings(None, [setting]), "1.21.4", home
    )
    assert (
        load_setup(load_settings(None, [setting, "agent.planner=rules"]), "1.21.4", home).templates.plan
        == "Raise ${newUtility}."
    )
    assert (
        "${%s}" % placeholder in load_setup(load_settings(None, [setting, "preset=original"]), "1.21.4").templates.plan
    )
