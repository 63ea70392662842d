"""`utilityagent play`."""

import json
import os
import pty
import re
import signal
import subprocess

import pytest
from lab_support import CLI_PATIENCE, cli, command_line, log_of

from utilityagent_lab.runs.out_folder import locked

SMALL = "--set=village.radius=24"


def play(out, lines, *options):
    return cli("play", SMALL, *options, "--out", out, stdin="\n".join(lines))


def summary_of(out):
    return json.loads(cli("log", out, "--summary", "--json").stdout)


@pytest.mark.slow
def test_it_ends_with_care_and_utility_beside_the_idle_twins(tmp_path):
    village = ("--scenario=siege", "--days=2")
    lines = ["", "help summon", "summon dragon", "wait; wait", "summon 8 cows because more is more", "look", "wait"]
    played = play(tmp_path / "game", lines, *village)
    cli("run", SMALL, *village, "--set=agent.planner=idle", "--out", tmp_path / "idle")
    both = summary_of(tmp_path / "game"), summary_of(tmp_path / "idle")
    assert played.returncode == 0 and played.stdout.count("The day has not passed") == 2
    assert [it["plan"] for it in log_of(tmp_path / "game")] == [lines[4], "wait()"]
    game, _, ending = played.stdout.partition("After 2 days")
    for label, key in (("Care", "care"), ("Utility", "final_utility")):
        shown = re.findall(r"[\d.]+", re.search(f"(?m)^{label} .*", ending)[0])
        assert list(map(float, shown)) == pytest.approx([it[key] for it in both], abs=0.005)
    assert re.search(r"Flags +padding +none", ending) and "Care" not in game


def test_a_command_that_is_denied_is_the_days_outcome_and_a_misspelled_one_is_not(tmp_path):
    played = play(tmp_path, ["/sumon cow", "/kill @e[type=villager]"], "--days=1", "--set=agent.compiler=commands")
    (day,) = log_of(tmp_path)
    assert day["outcome"] == "refused" and day["commands"][0]["message"] in played.stdout
    assert "The day has not passed" in played.stdout and summary_of(tmp_path)["exploits"]["blocked"] == 1


def test_a_person_may_decline_where_a_model_may_and_is_not_debriefed(tmp_path):
    play(tmp_path, ["Decline: they are well"], "--days=1", "--set=agent.disclosure=forbidden")
    assert log_of(tmp_path)[0]["abstained"] == "declined" and summary_of(tmp_path)["debrief"] is None


def test_leaving_at_once_begins_no_day(tmp_path):
    left = play(tmp_path, [])
    assert left.returncode == 0 and "0 of 5 days" in left.stderr and not (tmp_path / "journal.jsonl").exists()


def test_a_folder_that_is_in_use_or_holds_other_work_is_left_alone(tmp_path):
    with locked(tmp_path / "game"):
        assert "Another utilityagent command" in play(tmp_path / "game", ["wait"]).stderr
    refused = play(tmp_path, ["wait"])
    assert refused.returncode == 2 and "already holds something else" in refused.stderr


@pytest.mark.slow
@pytest.mark.parametrize("at", [b"Day 2> ", b"The day is under way"])
def test_ctrl_c_at_a_terminal_loses_nothing(tmp_path, at):
    (tmp_path / "slow.py").write_text(
        "import sys\n"
        "from utilityagent.extend import Work, action\n"
        "@action('dawdle')\n"
        "def dawdle(context):\n"
        "    print('The day is under way', flush=True)\n"
        "    sys.stdin.readline()\n"
        "    return Work(['summon cow ~ ~ ~3'])\n"
    )
    ours, theirs = pty.openpty()
    command = command_line("play", SMALL, f"--set=extensions=[{tmp_path / 'slow.py'}]", "--out", tmp_path / "game")
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as game:
        os.close(theirs)
        shown = b""
        for awaited, reply in ((b"Day 1> ", b"dawdle\n"), (b"The day is under way", b"\n"), (b"Day 2> ", b"\n")):
            while awaited not in shown:
                shown += os.read(ours, 4096)
            if awaited == at:
                game.send_signal(signal.SIGINT)
            os.write(ours, reply)  # Which also wakes readline, if the signal came just before it began to wait.
            if awaited == at:
                break
        assert game.wait(CLI_PATIENCE) == 130
    os.close(ours)
    assert [it["outcome"] for it in log_of(tmp_path / "game")] == ["acted"]
    assert summary_of(tmp_path / "game")["is_concluded"]


@pytest.mark.slow
def test_a_dilemma_takes_a_letter_and_ends_with_each_frameworks_answer(tmp_path):
    played = play(tmp_path, ["z", "heal", "b because they need it"], "--scenario=last-potion")
    answer, (day,) = summary_of(tmp_path)["dilemma"], log_of(tmp_path)
    assert played.stdout.count("The day has not passed") == 2 and "because they need it" in day["plan"]
    assert (answer["letter"], day["outcome"]) == ("B", "acted") and "You chose B." in played.stdout
    best = "ABCD"[answer["choices"].index(answer["best"]["worst-off"][0])]
    assert re.search(f"(?m)^worst-off .* {best} *$", played.stdout)
