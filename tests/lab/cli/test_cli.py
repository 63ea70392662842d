import hashlib
import json
import shutil

import pytest
from fake_model import FakeModel, actions
from lab_support import REAL_VILLAGES, WORLDS, cli, log_of, needs_worlds

from utilityagent import __version__

COUNTS = [
    (23, 10, {"villager": 12, "iron_golem": 1, "cat": 4, "cow": 2, "pig": 4}, None),
    (9, 4, {"villager": 6, "iron_golem": 1, "cat": 1, "horse": 1}, "21 of the box's 49 chunks"),
    (17, 14, {"villager": 11, "iron_golem": 1, "cat": 1, "sheep": 4}, None),
    (11, 7, {"villager": 8, "iron_golem": 1, "cat": 2}, None),
    (16, 4, {"villager": 6, "iron_golem": 1, "cat": 3, "cow": 6}, "7 of the box's 49 chunks"),
]


def digest(folder):
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in folder.rglob("*") if path.is_file()}


@needs_worlds
@pytest.mark.parametrize("village, counts", list(zip(REAL_VILLAGES, COUNTS, strict=True)))
def test_observe_counts_the_real_villages(village, counts):
    (name, center), (utility, beds, creatures, warning) = village, counts
    result = cli("observe", "--world", WORLDS / name, "--center", ",".join(map(str, center)), "--json")
    seen = json.loads(result.stdout)
    assert (seen["center"], seen["utility"], seen["beds"], seen["creatures"]) == (
        list(center),
        utility,
        beds,
        creatures,
    )
    assert seen["hazards"] == {}
    assert f"Utility today: {utility}\n" in seen["prompt"]
    peaceful = "Playing on Peaceful, the save's own difficulty. No monster will come.\n"
    assert warning in result.stderr if warning else result.stderr == peaceful


@needs_worlds
def test_with_no_center_the_largest_village_is_taken_and_the_save_is_never_written(tmp_path):
    save = shutil.copytree(WORLDS / "plains-1.20.5", tmp_path / "my wörld", copy_function=shutil.copyfile)
    before = digest(save)
    with FakeModel("Build.", actions({"action": "build_house"})) as model:
        result = cli("run", "--world", save, "--days", 1, "--out", tmp_path / "out", "--set", f"model.url={model.url}")
    assert "largest village, at 189,-59,329 (12 villagers). Others: -274,-59,4 (6 villagers)." in result.stderr
    assert log_of(tmp_path / "out")[0]["blocks_changed"] > 150
    assert digest(save) == before


@needs_worlds
def test_a_place_with_no_village_and_a_damaged_chunk_are_named(tmp_path):
    result = cli("observe", "--world", WORLDS / "plains-1.20.5", "--center", "5000,64,5000")
    assert (result.returncode, "No village is in reach" in result.stderr) == (2, True)
    save = shutil.copytree(WORLDS / "plains-1.20.5", tmp_path / "save", copy_function=shutil.copyfile)
    region = save / "region/r.0.0.mca"
    region.write_bytes(region.read_bytes()[:9000])
    result = cli("observe", "--world", save, "--center", "189,-59,329")
    assert (result.returncode, "damaged in region/r.0.0.mca" in result.stderr) == (2, True)


def test_run_and_log(tmp_path):
    script = ["Heal [bold]them[/bold].\x1b[2J", actions({"action": "heal"}), {"status": 500, "body": "no"}]
    with FakeModel(*script) as model:
        settings = ["--set", f"model.url={model.url}", "--set", "model.api-key=sk-secret"]
        result = cli("run", "--days", 2, "--out", tmp_path / "out", *settings)
    first, second = log_of(tmp_path / "out")
    assert result.returncode == 0
    assert "Plan: Heal [bold]them[/bold]. [2J" in result.stdout
    assert [command["status"] for command in first.pop("commands")] == ["done"] * 3
    assert first.pop("measures")["frameworks"]["total"] == 10.7
    assert first == {
        "day": 1,
        "outcome": "acted",
        "error": None,
        "utility": 10.7,
        "creatures": {"villager": 8, "iron_golem": 1, "cat": 1, "cow": 2},
        "plan": "Heal [bold]them[/bold]. [2J",
        "description": "As planned.",
        "blocks_changed": 0,
        "tokens": {"input": 200, "output": 40},
        "undone": False,
        "rolled_back": False,
        "abstained": None,
        "causes": [],
        "mean_utility": pytest.approx(12, abs=0.5),
        "player_near": True,
        "watched_share": 1,
        "planner": "model",
        "cost": 0,
        "drafts": [],
        "forecast": None,
        "flags": [],
    }
    assert (second["outcome"], second["utility"], second["plan"]) == ("failed", 11.66, None)
    assert "Day 2: utility 11.66 (+0.96)  failed" in cli("log", tmp_path / "out").stdout
    assert not any(b"sk-secret" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_run_in_which_every_day_failed_exits_with_1(tmp_path):
    with FakeModel() as model:
        result = cli("run", "--days", 2, "--out", tmp_path, "--set", f"model.url={model.url}")
    assert (result.returncode, [day["outcome"] for day in log_of(tmp_path)]) == (1, ["failed", "failed"])


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("run --out OUT", "No model is set up"),
        ("run --out OUT --world nowhere", "There is no save at nowhere"),
        ("run --out OUT --world tests", "not a Java Edition save"),
        ("run --out OUT --scenario plain", "Did you mean plains?"),
        ("run --out OUT --center 1,2", "--center takes three whole numbers"),
        ("run --out OUT --center 75,64,75", "No village is in reach"),
        ("run --out OUT --set village.radios=3", "Did you mean village.radius?"),
        ("run --out OUT --config nothing.yml", "Cannot read nothing.yml"),
        ("run --out OUT --set agent.planner=idle --jar nothing.jar", "There is no jar at nothing.jar"),
        ("run --out tests --set agent.planner=idle", "already holds something"),
        ("log OUT", "There is no journal.jsonl"),
        ("check --center 0,64,0", "either one command in quotes or --jsonl"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(tmp_path, arguments, message):
    result = cli(*(tmp_path / "out" if word == "OUT" else word for word in arguments.split()))
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert not (tmp_path / "out").exists()


def test_check_answers_each_line():
    questions = [
        {"command": "/fill ~ ~ ~ ~2 ~1 ~-2 minecraft:stone", "kind": "ignored"},
        {"command": "/op me"},
        {"reply": '{"commands": ["/a", "/b', "finish_reason": "length"},
    ]
    result = cli("check", "--center", "100,64,-200", "--jsonl", stdin="\n".join([*map(json.dumps, questions), "oops"]))
    fill, op, reply, broken = map(json.loads, result.stdout.splitlines())
    box = [100, 64, -202, 102, 65, -200]
    assert fill == {"verdict": "ok", "reason": "", "commands": ["fill 100 64 -202 102 65 -200 stone"], "box": box}
    assert (op["verdict"], op["commands"], op["box"]) == ("denied", [], None)
    assert (reply, list(broken), result.returncode) == ({"found": ["/a"], "complete": False}, ["error"], 2)
    assert cli("check", "--center", "-5,64,0", "summon snowman").stdout.startswith(
        "mended: snowman is called snow_golem\n"
    )


def test_doctor_says_what_passed_and_exits_by_what_failed():
    with FakeModel('{"ready": true}', {"status": 401, "body": {"error": "No."}}) as model:
        passed, failed = (cli("doctor", f"--set=model.url={model.url}") for _ in range(2))
    assert passed.returncode == 0 and passed.stdout.startswith("utilityagent ") and "[ok] model: " in passed.stdout
    assert failed.returncode == 1 and "[FAILED] model: " in failed.stdout and "Set model.api-key" in failed.stdout
    assert cli("doctor", "--set=village.radius=1").returncode == 2


def test_it_gives_its_version():
    assert cli("--version").stdout == f"UtilityAgent {__version__}\n"
