"""The caretaker through the jar: the shipped settings, the demo, and what only the host can tell the agent."""

import re
import subprocess
import sys

from fake_model import FakeModel, actions
from flat_village import flat_village
from lab_support import ROOT, cli, console
from stand_in import IDLE, SMALL, Session

from utilityagent_lab.runs.journals import days_in, records_in
from utilityagent_lab.runs.summary import summarize


def first_action(request):
    return actions({"action": re.search(r"(?m)^- To [^:]*: (\w+)\(", request["messages"][0]["content"])[1]})


def test_the_demo_leaves_a_village_better_off_than_its_twin_and_as_cpython_would(tmp_path):
    village = ["--scenario=siege", "--days=2", "--set=village.radius=36", "--set=village.height=10"]
    script = ["I will do the first.", first_action] * 2
    with FakeModel(*script) as model:
        command = [sys.executable, "-m", "utilityagent_lab.demo", f"--out={tmp_path / 'demo'}", *village]
        demo = subprocess.run([*command, f"--set=model.url={model.url}"], cwd=ROOT, capture_output=True, text=True)
    assert demo.returncode == 0, demo.stderr
    cared_for, left_alone = (summarize(records_in(tmp_path / name)).care for name in ("demo", "demo-idle"))
    assert cared_for > left_alone
    assert re.search(rf"(?m)^Care +{left_alone:g} +{cared_for:g} *$", demo.stdout)
    assert (tmp_path / "demo/report.html").is_file()
    with FakeModel(*script) as again:
        cli("run", "--out", tmp_path / "here", *village, "--set=preset=caretaker", f"--set=model.url={again.url}")
    assert again.requests == model.requests


def test_the_shipped_settings_make_a_caretaker_and_lookahead_is_refused(tmp_path):
    shipped = (ROOT / "config.yml").read_text(encoding="utf-8").replace("radius: 48", "radius: 16")
    with Session(
        tmp_path, flat_village(0, "1.21.4"), shipped.replace("planner: model", "planner: lookahead")
    ) as server:
        server.expect("a server's world cannot be copied")
        server.ask("doctor", "[FAILED] agent and prompts: agent.planner: lookahead")
        server.configure(shipped.replace("planner: model", "planner: idle"))
        server.ask("start world 0 64 0", "Day 1: utility")
        settings = next(it for it in server.records() if it["type"] == "dawn")["settings"]
    assert (settings["preset"], settings["ethics.framework"]) == ("caretaker", "residents")


def test_the_host_follows_a_villager_into_the_outskirts_and_tells_who_has_no_mind(tmp_path):
    world = flat_village(0, "1.21.4")
    sleeper = next(it for it in world.living() if it.kind == "villager")
    with Session(tmp_path, world, SMALL + IDLE) as server:
        server.ask("start world 0 64 0", "Day 1: utility 10.5")
        server.settle()
        sleeper.position = (-0.5, 64.0, -28.5)
        console(world, "data merge entity @n[type=cat] {NoAI:1b}")
        server.ask("now", "Day 2: utility 10.5 (+0)")
        server.settle()
        world.kill(sleeper, "lava")
        server.ask("now", "1 villager killed by lava, 29 blocks north")
        server.settle()
        reading = [it for it in server.records() if it["type"] == "observation"][-1]
    assert [it["kind"] for it in reading["creatures"] if it["mindless"]] == ["cat"]
    assert days_in(tmp_path)[-1].causes[0].places == [(-1, 64, -29)]
