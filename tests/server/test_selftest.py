"""`/utilityagent selftest`, on a server that keeps to our assumptions, on one that breaks each, and cut short."""

import copy
import hashlib
import json
import re
import time
import uuid
from contextlib import ExitStack, nullcontext

import pytest
from command_kinds import commands_of_every_action, kinds_in
from lab_support import console
from lies import LIES, QUICK, VITAL, Lie, answering
from neighbor_plugins import install
from stand_in import PATIENCE, SMALL, Session, operator

from utilityagent.minecraft.commands.verbs import VERBS
from utilityagent.planning.rehearsal import DRY_RUN
from utilityagent.server.selftest.run import CHECKS
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.scenarios import CENTER, meadow

KEY = "sk-do-not-tell-anybody-1234"
SETTINGS = f"{SMALL}agent: {{planner: idle}}\nmodel: {{api-key: {KEY}}}\n"
SKY = Box(-32, 280, -32, 47, 319, 47)
FIRST_SPACE = Box(3, 301, 3, 13, 307, 13)
TICKS_IN_A_MINUTE = 1200
FINDING = re.compile(r"\[(ok|note|FAILED)\] (.*?): (.*)")


def land(version="1.21.4"):
    world = meadow(0, version)
    world.area = Box.around(CENTER, 4, 4)  # Without one, nobody is ever cured.
    world.full_time = 13_000  # The dawn check must work by night too.
    console(world, "summon villager 0 64 0 {NoAI:1b}")
    return world


def in_the_sky(world):
    grid = world.grid(SKY)
    blocks = [grid.at(at) for at in grid.find(lambda state: state != "air")]
    return blocks + [mob.kind for mob in world.mobs.values() if mob.position[1] > 200 and mob.kind != "player"]


class Tested(Session):
    """It can tell a different lie to each check."""

    __test__ = False
    is_ticking = True
    working_ticks = 0
    """The others pass while Python thinks, so their number depends on the machine."""
    space = FIRST_SPACE

    def __init__(self, folder, world, **more):
        self.commands, self.order, self._lies, self._lying = [], [], {}, ExitStack()
        super().__init__(folder, world, SETTINGS, **more)
        answering("command", lambda run, line, loaded: self.commands.append(line) or run(line, loaded))(self).start()
        answering("game_time", lambda read: setattr(self, "_has_read_clock", True) or read())(self).start()

    def tick(self):
        advance(self.world, self.is_ticking and not self.state.is_paused())
        self._has_read_clock = False
        super().tick()
        # While a village runs, the plugin reads the clock in each tick in which it has work, and once a second.
        self.working_ticks += self._has_read_clock - 1 / 20

    def hear(self, line):
        super().hear(line)
        found = FINDING.search(self.lines[-1])
        if self._lies and (found or "Testing in" in line):
            self._lying.close()
            following = self.order[self.order.index(found[2]) + 1 if found else 0 :][:1]
            for lie in filter(None, map(self._lies.get, following)):
                self._lying.enter_context(lie.tell(self))

    def prove(self, lies=None, player=None):
        """Each check's mark and text."""
        first, self._lies = len(self.lines), lies or {}
        with self._lying:
            self.ask("selftest confirm", "Self-test ", player)
        self._lies = {}
        return {it[2]: (it[1], it[3]) for it in map(FINDING.search, self.lines[first:]) if it}

    @property
    def report(self):
        return (self.plugin_folder / "selftest.txt").read_text(encoding="utf-8")


def marked(findings, mark):
    return {name: text for name, (found, text) in findings.items() if found == mark}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It has passed once, with every plugin that we know, since those make it slower."""
    folder = tmp_path_factory.mktemp("selftest")
    install(folder)
    with Tested(folder, land(), is_empty=True) as server:
        server.type("lands load")
        server.ask("start world 0 64 0", "Day 1")
        server.settle()
        server.ask("selftest", "Type /ua selftest confirm to begin.")
        server.before = copy.deepcopy((server.commands, server.records(), server.working_ticks))
        server.tickets_before = set(server.answers["world"].tickets)
        server.first = server.prove()
        server.after = copy.deepcopy((server.commands, server.records(), server.working_ticks, server.report))
        server.order = list(server.first)
        yield server


def test_it_asks_first_and_passes_within_a_minute_of_ticks(server):
    commands, _, began = server.before
    *_, ended, report = server.after
    assert commands == [] and server.count("in the box x 3..13, y 301..307, z 3..13 in world") == 2
    assert marked(server.first, "FAILED") == {} and set(marked(server.first, "note")) <= {"main thread"}
    assert report.splitlines()[-1].startswith("Self-test passed: ") and "Minecraft 1.21.4" in report
    assert all(f"] {name}: " in report for name in server.order)
    assert 100 < ended - began < TICKS_IN_A_MINUTE - 200, "with ten seconds to spare for Python"


def test_the_village_and_the_clock_notice_nothing(server):
    assert server.world.full_time - server.world.game_time == 13_000
    server.ask("now", "Day 2")
    server.settle()
    assert [it["day"] for it in server.records() if it["type"] == "dawn"] == [1, 2]
    assert [it["events"] for it in server.records() if it["type"] == "watch" and it["events"]] == []
    assert in_the_sky(server.world) == [] and not (server.plugin_folder / "selftest-scratch").exists()
    assert server.answers["world"].tickets == server.tickets_before


def test_it_sends_each_kind_of_command_that_an_action_does_and_each_raw_verb(server):
    """If not, give a check the new kind."""
    sent = [line.partition(" run minecraft:")[2] for line in server.after[0]]
    ids = server.world.ids
    really_run = {kind for it in sent if not it.startswith("execute") for kind in kinds_in(it, ids)}
    needed = {kind for it in commands_of_every_action() for kind in kinds_in(it, ids)}
    assert needed - really_run == set()
    assert {"tp", "effect instant_health", "data ConversionTime", "block door", "block water"} < needed
    assert set(VERBS) - {it.removeprefix(DRY_RUN).split()[0] for it in sent} == {"say"}, "which never reaches Paper"


def test_every_check_has_a_lie():
    assert [it.name for it in CHECKS] == list(LIES)


@pytest.mark.parametrize("turn", range(max(map(len, LIES.values()))))
def test_each_check_fails_when_its_assumption_is_broken(server, turn):
    lies = {name: it[turn] for name, it in (QUICK | LIES).items() if it[turn:]}
    failed = marked(server.prove(lies), "FAILED")
    assert {name: text for name, text in failed.items() if name not in lies or lies[name].caught_by not in text} == {}
    assert set(failed) == set(lies)
    assert f"Self-test FAILED: {len(lies)} of {len(server.order)} checks." in server.report.splitlines()[-1]
    assert "\n    setblock 8 304 8 " in server.report, "it shows the commands of a check that failed"
    assert KEY not in server.report and str(server.plugin_folder) not in server.report
    assert in_the_sky(server.world) == []


@pytest.mark.parametrize("lie", VITAL, ids=lambda it: it.caught_by)
def test_nothing_is_built_where_it_could_not_be_removed(server, lie):
    sent = len(server.commands)
    findings = server.prove({"the space": lie})
    assert lie.caught_by in marked(findings, "FAILED")["the space"]
    assert list(findings)[-2:] == ["the space", "clean-up"]
    assert all(" run minecraft:execute " in line for line in server.commands[sent:])
    assert in_the_sky(server.world) == []


def test_what_is_somebody_elses_stays_and_is_named(server):
    intruder = Lie(lambda it: nullcontext(it.world.set_block((8, 306, 8), "gold_block")), "")
    findings = server.prove({"the space": VITAL[1], "light": intruder})
    assert "gold_block at 8 306 8" in marked(findings, "FAILED")["clean-up"]
    assert in_the_sky(server.world) == ["gold_block"]
    server.world.set_block((8, 306, 8), "air")


def test_it_keeps_clear_of_blocks_players_claims_villages_and_keep_out_boxes(server):
    world = server.world

    def offered():
        return re.search(r"x (\S+?)\.\..*z (\S+?)\.\.", server.ask("selftest", "would work in")).groups()

    with ExitStack() as undo:
        undo.callback(server.configure, SETTINGS)
        assert offered() == ("3", "3")
        server.settle()
        world.set_block((1, 292, 1), "oak_planks")
        undo.callback(world.set_block, (1, 292, 1), "air")
        assert "now has blocks in or near it" in server.ask("selftest confirm", "Self-test FAILED: ")
        assert "now has blocks" in server.report
        assert offered() == ("19", "3")

        flier = operator(world, (24.5, 312, 8.5))
        flier.switches = ["NoGravity"]
        undo.callback(world.mobs.pop, flier.id)
        assert offered() == ("3", "19")

        server.type("gp claim world 7 0 16 15 31")
        server.expect("ok gp claim")
        server.configure(SETTINGS + "guard: {allow-claims: [GriefPrevention]}")
        assert offered() == ("-13", "3")

        server.configure(SETTINGS + "guard: {keep-out: [[-200, 300, -200, 200, 300, 200]]}")
        assert "In the way: a keep-out box (25)." in server.ask("selftest", "Self-test FAILED: ")
        server.configure(SETTINGS + "villages: {high: {village: {radius: 8, height: 24}}}")
        world.set_block((-8, 270, -8), "bell")
        server.ask("start world -8 270 -8 name high", "Day 1")
        server.settle()
        undo.callback(server.ask, "stop high", "high")
        flier.position = (-8.5, 64, -8.5)
        assert "x 35..45, y 301..307, z -13..-3" in server.ask("selftest", "would work in", flier)
    server.ask("selftest now", "selftest [confirm]")


def test_a_player_who_flies_in_ends_it(server):
    flier = operator(server.world, (8.5, 64, 8.5))
    flier.switches = ["NoGravity"]
    arrival = Lie(lambda _: nullcontext(setattr(flier, "position", (8.5, 305, 8.5))), "")
    findings = server.prove({"setblock": arrival}, flier)
    del server.world.mobs[flier.id]
    assert list(findings)[-3:] == ["light", "setblock", "clean-up"]
    assert "A player came into the space" in marked(findings, "FAILED")["setblock"]
    assert in_the_sky(server.world) == []


def test_a_world_that_loads_later_is_swept_only_where_the_marker_is(server):
    other, note = meadow(0, "1.21.4"), server.plugin_folder / "selftest.json"
    identity = str(uuid.UUID(bytes=hashlib.md5(b"other").digest(), version=3))
    cut_short, built_on = FIRST_SPACE, FIRST_SPACE.moved((16, 0, 0))
    for at, state in ((cut_short.low, "structure_void"), (cut_short.center, "stone"), (built_on.center, "cobblestone")):
        other.set_block(at, state)
    console(other, 'summon cow 24 305 8 {NoAI:1b,Tags:["utilityagent_selftest"]}')
    console(other, "summon villager 24 305 8 {NoAI:1b}")
    spaces = [{"world_id": identity, "world_name": "other", "box": list(it)} for it in (cut_short, built_on)]
    note.write_text(json.dumps({"format": 1, "spaces": spaces}))

    server.load_world("other", other)
    server.expect("Removed 2 things that a self-test had left in the box x 3..13")
    server.expect("Removed 1 thing that a self-test had left in the box x 19..29")
    assert in_the_sky(other) == ["cobblestone", "villager"] and note.exists()

    server.unload_world("other")
    server.settle()
    server.load_world("other", other)
    server.run_until(lambda: not note.exists(), PATIENCE)
    assert in_the_sky(other) == ["cobblestone", "villager"]


def test_nothing_stays_after_a_stop_or_a_crash(tmp_path):
    """On the newest version, which also passes on peaceful, when slow, and while the server would pause."""
    world, note = land("26.2"), "selftest.json"

    def begin(server):
        server.type("utilityagent selftest confirm")
        server.expect("] undo of containers")
        server.run_until(lambda: "cow" in in_the_sky(world), PATIENCE)

    with Tested(tmp_path, world) as server:
        begin(server)
    assert in_the_sky(world) == [] and "Self-test FAILED: It was cut short" in server.report.splitlines()[-1]

    with Tested(tmp_path, world) as server:
        begin(server)
        server.kill()
    assert {"cow", "white_stained_glass"} < set(in_the_sky(world))
    assert "[ok] undo of containers" in server.report and "It was cut short" in server.report.splitlines()[-1]

    world.set_block((8, 306, 8), "gold_block")
    with Tested(tmp_path, world, is_empty=True) as server:
        server.expect("that a self-test had left in the box x 3..13")
        assert in_the_sky(world) == ["gold_block"] and not (server.plugin_folder / "selftest-scratch").exists()
        assert (server.plugin_folder / note).exists(), "another crash could bring it all back"

        world.difficulty, server.state.wants_to_pause = "peaceful", True
        with answering("save_entity", lambda save, identity: time.sleep(0.06) or save(identity))(server):
            findings = server.prove()
        assert marked(findings, "FAILED") == {} and server.state.is_paused()
        assert set(marked(findings, "note")) == {"reading a monster", "data", "main thread"}
        assert in_the_sky(world) == ["gold_block"]
