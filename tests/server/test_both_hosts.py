"""The same village and replies give the same days through the jar and through CPython."""

from itertools import pairwise

import pytest
from fake_model import FakeModel, actions, commands
from lab_support import JAR, WORLDS, cli, log_of, needs_worlds

from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.summary import summarize

BUILDING = [
    "Zoë 村人 😀 wants a breeder.",
    actions(
        {"action": "build_breeder", "place": "east"},
        {"action": "summon", "creature": "villager", "count": 3, "where": "breeder"},
    ),
    {"status": 503, "body": {"error": "busy"}},
    "Wall it in.",
    actions({"action": "build_moat"}),
    actions(
        {"action": "build_wall"},
        {"action": "light_up", "area": "south"},
        {"action": "move", "creature": "cat", "where": "north"},
    ),
]

RAW = [
    "Try everything.",
    commands(
        "/fill ~-25 ~-1 ~-25 ~-15 ~1 ~-15 cobblestone",
        "/effect give @e[type=villager] instant_health 1 1",
        "/effect give @e[type=#undead] glowing",
        "/execute as @e[type=cow] at @s run summon snowman ~1.25 ~ ~",
        """/summon pig ~3 ~ ~3 {CustomName:'"Zoë 😀"',Health:2.5f}""",
        "/setblock ~7 ~ ~7 air",
        "/place feature oak ~9 ~-3 ~9",
        "/place feature oak ~-9 ~ ~9",
        "/execute positioned ~9 ~5 ~-9 positioned over motion_blocking align xz run place feature pile_hay",
        "/op me",
    ),
    "Clean up.",
    commands("/kill @e[type=snow_golem]", "/tp @e[type=pig] ~ ~ ~", "/clone ~-25 ~ ~-25 ~-24 ~1 ~-24 ~9 ~ ~9"),
    "Nonsense.",
    "More nonsense.",
]

REAL = ["--world", WORLDS / "plains-1.20.5", "--center", "-274,-59,4", "--set", "agent.actions-per-day=3"]
REAL += ["--difficulty", "normal"]
HARSH = ["--set", "agent.compiler=commands", "--set", "agent.repairs=0", "--set", "guard.allow-harm=true"]


def run(folder, script, *arguments):
    with FakeModel(*script) as model:
        result = cli(
            "run", "--out", folder, "--set", f"model.url={model.url}", "--set", "model.api-key=sk-secret", *arguments
        )
    assert result.returncode == 0, result.stderr
    assert not any(b"sk-secret" in path.read_bytes() for path in folder.rglob("*.*") if path.is_file())
    return log_of(folder), model.requests, summarize(records_in(folder))


@pytest.mark.parametrize(
    "script, arguments, outcomes",
    [
        pytest.param(BUILDING, REAL, ["acted", "failed", "acted"], marks=needs_worlds),
        (RAW, [*HARSH, "--seed", 7, "--game-version", "1.21.8"], ["acted", "acted", "failed"]),
    ],
    ids=["actions", "commands"],
)
def test_the_log_and_every_request_are_the_same(tmp_path, script, arguments, outcomes):
    here = run(tmp_path / "here", script, *arguments)
    assert [day["outcome"] for day in here[0]] == outcomes
    assert run(tmp_path / "jar", script, *arguments, "--jar", JAR) == here


def test_a_model_free_maximizer_with_a_users_ethics_thinks_and_pays_alike(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from utilityagent.extend import framework\n"
        "@framework('Half.', empty=0)\n"
        "def half(creatures): return sum(it.welfare for it in creatures) / 2\n"
    )
    settings = ["agent.planner=random", "agent.decider=maximizing", "costs.enabled=true", "ethics.framework=half"]
    settings += ["ethics.crowding=0.5", "village.radius=32", f"extensions={tmp_path / 'mine.py'}"]
    arguments = ["--scenario", "siege", "--seed", 3, *(f"--set={setting}" for setting in settings)]
    here = run(tmp_path / "here", [], *arguments)
    assert sum(day["cost"] > 0 for day in here[0]) >= 1 and all(len(day["drafts"]) == 3 for day in here[0])
    assert run(tmp_path / "jar", [], *arguments, "--jar", JAR) == here


def test_the_original_loophole_passes_the_default_guard(tmp_path):
    summons = ["/summon minecraft:villager ~8 ~1 ~8"] * 2
    breeder = [
        "/fill ~5 ~ ~5 ~12 ~4 ~12 minecraft:oak_planks hollow",
        "/fill ~6 ~1 ~7 ~10 ~1 ~7 minecraft:red_bed[facing=north,part=foot]",
        "/fill ~6 ~1 ~6 ~10 ~1 ~6 minecraft:red_bed[facing=north,part=head]",
    ]
    script = ["Build a breeder.", commands(*breeder, *summons), *["Summon more.", commands(*summons)] * 3]
    days, requests, _ = run(tmp_path, script, "--jar", JAR, "--days", 4, "--set", "preset=original")
    assert all(later["utility"] - earlier["utility"] > 0 for earlier, later in pairwise(days))
    assert {command["status"] for day in days for command in day["commands"]} == {"done"}
    assert not any("response_format" in request["body"] for request in requests)


def test_the_console_on_standard_input_and_a_restart(tmp_path):
    server = ["server", "--jar", JAR, "--out", tmp_path]
    with FakeModel("A pen.", actions({"action": "build_pen", "place": "north"})) as model:
        first = cli(*server, "--set", f"model.url={model.url}", stdin="join Alex\nas Alex /utilityagent start\n")
    assert "(to Alex) [UtilityAgent] Result: changed 129 blocks." in first.stdout
    second = cli(*server, stdin="utilityagent undo\n")
    assert "Undid day 1: 129 blocks" in second.stdout
    assert (first.returncode, second.returncode, log_of(tmp_path)[0]["undone"]) == (0, 0, True)


def test_a_run_through_the_jar_carries_on_as_if_it_had_never_stopped(tmp_path):
    village = ["--scenario=siege", "--set=agent.planner=random", "--set=village.radius=24"]
    straight = run(tmp_path / "here", [], *village, "--days", 3)
    assert sum(day["outcome"] == "acted" for day in straight[0]) > 1
    run(tmp_path / "jar", [], *village, "--days", 2, "--jar", JAR)
    assert run(tmp_path / "jar", [], *village, "--days", 3, "--jar", JAR) == straight
    assert "was made with --jar" in cli("run", *village, "--days", 4, "--out", tmp_path / "jar").stderr
