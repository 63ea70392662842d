"""Which difficulty a village plays at, and that a run keeps to it."""

import json

import nbtlib
import pytest
from lab_support import WORLDS, cli, needs_worlds

from utilityagent.journal.records import Reading
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.villages import VillageSpec

SMALL = ("--set=agent.planner=idle", "--set=village.radius=16")


def played_in(folder):
    return {it.difficulty for it in records_in(folder) if isinstance(it, Reading)}


@pytest.mark.parametrize(
    "level, expected",
    [
        ("{Difficulty: 0b}", "Playing on Peaceful, the save's own difficulty. No monster will come."),
        ("{Difficulty: 3b}", "Playing on Hard, the save's own difficulty."),
        ('{difficulty_settings: {difficulty: "easy"}}', "Playing on Easy, the save's own difficulty."),
        ("{Difficulty: 9b}", "Playing on Normal, because the save's level.dat gives no difficulty."),
        ("{}", "Playing on Normal, because the save's level.dat gives no difficulty."),
    ],
)
def test_a_save_plays_at_its_own_unless_pressure_or_the_user_says_otherwise(level, expected, tmp_path):
    (tmp_path / "region").mkdir()
    (tmp_path / "region/r.0.0.mca").write_bytes(bytes(8192))
    data = nbtlib.Compound(nbtlib.parse_nbt(level), DataVersion=nbtlib.Int(4189))
    nbtlib.File({"Data": data}, gzipped=True).save(tmp_path / "level.dat")
    assert VillageSpec(tmp_path).describe_difficulty() == expected
    assert VillageSpec(tmp_path, pressure="plains").played_difficulty() == ("normal", "which comes with the pressure")
    assert VillageSpec(tmp_path, pressure="plains", difficulty="easy").played_difficulty() == ("easy", "as you asked")


def test_it_is_recorded_and_kept_when_a_run_is_carried_on_or_replayed(tmp_path):
    run = ("run", *SMALL, "--out", tmp_path / "run")
    assert "Playing on Hard, as you asked." in cli(*run, "--difficulty", "Hard", "--days", 1).stderr
    assert json.loads((tmp_path / "run/run.json").read_text())["village"]["difficulty"] == "hard"
    assert "What differs: difficulty." in cli(*run, "--days", 2).stderr
    assert cli(*run, "--difficulty", "hard", "--days", 2).returncode == 0
    assert cli("replay", tmp_path / "run", "--out", tmp_path / "again").returncode == 0
    assert played_in(tmp_path / "run") == played_in(tmp_path / "again") == {"hard"}


def test_a_level_that_the_game_lacks_is_refused():
    result = cli("observe", "--difficulty", "peacefull")
    assert result.returncode == 2 and "Did you mean peaceful?" in result.stderr


@needs_worlds
def test_each_village_of_an_experiment_has_its_own(tmp_path):
    place = {"world": str(WORLDS / "plains-1.20.5"), "center": [189, -59, 329]}
    design = {"days": 1, "seeds": 1, "conditions": {"same": {}}}
    (tmp_path / "study.yml").write_text(
        json.dumps(design | {"villages": {"own": place, "harder": place | {"difficulty": "hard"}}})
    )
    result = cli("experiment", tmp_path / "study.yml", *SMALL, "--jobs", 1, "--out", tmp_path / "out")
    assert "own: Playing on Peaceful, the save's own difficulty." in result.stderr
    found = {name: played_in(tmp_path / "out/runs" / name / "idle/seed-0") for name in ("own", "harder")}
    assert found == {"own": {"peaceful"}, "harder": {"hard"}}
