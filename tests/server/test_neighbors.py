"""The jar beside stand-ins for WorldGuard, GriefPrevention, Towny, Lands, CoreProtect and PlaceholderAPI."""

import re
import zipfile

import check_neighbors
import pytest
from fake_model import FakeModel, commands
from flat_village import flat_village
from lab_support import JAR
from neighbor_plugins import ALL, install, some_claims
from stand_in import Session

from utilityagent import __version__
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.scenarios import meadow

LAYER = Box(-20, 75, -20, 20, 75, 20)
EVERYWHERE = set(LAYER.columns())
ALL_TRUE = dict.fromkeys(ALL, True)


def settings(model, allowed=""):
    return (
        f"village: {{radius: 20, height: 12}}\nmodel: {{url: '{model.url}', retries: 0}}\n"
        f"agent: {{compiler: commands, repairs: 0}}\nguard: {{allow-harm: true, allow-claims: [{allowed}]}}\n"
    )


def columns(x1, z1, x2, z2):
    return set(Box(x1, 0, z1, x2, 0, z2).columns()) & EVERYWHERE


def diamond(east, south, reach):
    return {(x, z) for x, z in EVERYWHERE if abs(x - east) + abs(z - south) <= reach}


class Server(Session):
    def __init__(self, folder, model, **more):
        super().__init__(folder, more.pop("world", None) or flat_village(0, "1.21.4"), settings(model), **more)
        self.model = model

    def tell(self, *lines):
        """To the stand-in plugins. Gives the last one's answer."""
        for line in lines:
            self.type(line)
            answer = self.expect(f"ok {line}: ")
        return answer.partition(f"ok {line}: ")[2]

    def day(self, *lines, verb="now"):
        self.model.script[:] = ["A plan.", commands(*lines)]
        self.ask(verb, "Result:")
        self.settle()

    def left_out(self, block, verb="now"):
        """The columns that a day's fill of the whole layer does not reach."""
        self.day(f"fill -20 75 -20 20 75 20 {block}", verb=verb)
        return {(x, z) for x, z in EVERYWHERE if self.world.block((x, 75, z)) != block}


@pytest.fixture
def model():
    with FakeModel() as model:
        yield model


def test_exactly_the_claimed_land_is_left_alone_until_it_is_allowed(tmp_path, model):
    install(tmp_path, ("WorldGuard", "GriefPrevention", "Towny", "Lands"))
    with Server(tmp_path, model) as server:
        server.tell("lands claim world -17 -17 Old Meadow", "towny claim world -13 13 Riverside")
        server.tell("gp claim world 7 14 -30 18 -15", "gp claim unloaded 8 -5 -5 5 5")
        server.load_world("other", flat_village(0, "1.21.4"))
        server.tell("gp claim other 9 -5 -5 5 5")
        server.tell("rg diamond round 10 10 5", "rg diamond rim -25 0 5", "rg define mine -20 0 -20 20 55 20")
        server.tell("rg define far 500 0 500 600 99 600", "rg setparent round far")

        server.ask("start world 0 64 0", "Lands cannot say which land is claimed")
        assert "it has not finished loading" in server.expect("Skipped:") and not model.requests
        server.tell("lands load")
        told = server.ask("status", "Claimed, and left alone")
        assert "GriefPrevention/7, Lands/Old Meadow, Towny/Riverside, WorldGuard/mine, and 2 more" in told
        regions = diamond(10, 10, 5) | {(-20, 0)}
        lands, town, claim = columns(-32, -32, -17, -17), columns(-24, 12, -13, 23), columns(14, -30, 18, -15)
        assert server.left_out("glass") == regions | lands | town | claim

        server.configure(settings(model, "lands/old meadow, GriefPrevention"))
        server.tell("gp fail", "rg flag far utilityagent allow")
        assert server.left_out("oak_planks") == town | {(-20, 0)}

        for plugin, why in (("towny", "it is in safe mode"), ("rg", "its regions for this world are not loaded")):
            server.tell(f"{plugin} fail")
            assert why in server.ask("now", "Skipped:") and why in server.ask("undo", "cannot say")
            server.tell(f"{plugin} mend")
        server.configure(settings(model))
        assert "installed, but not enabled" in server.ask("now", "Skipped: GriefPrevention cannot say")
        assert server.world.block((0, 75, 0)) == "oak_planks"


def test_the_region_flag_opens_a_region_but_not_the_plots_in_it(tmp_path, model):
    install(tmp_path, ("WorldGuard",))
    with Server(tmp_path, model) as server:
        server.tell("rg define spawn -99 0 -99 99 200 99")
        told = server.ask("start world 0 64 0", "The village lies wholly inside WorldGuard/spawn")
        assert "type /rg flag spawn utilityagent allow, or add WorldGuard/spawn to the list" in told
        server.expect("Skipped: The village lies wholly inside")
        server.tell("rg define spawn -19 0 -19 19 200 19")
        server.ask("status", "wholly inside WorldGuard/spawn, so the agent can work only on the land around it")

        server.tell("rg flag spawn utilityagent allow", "rg define plot 0 0 0 12 200 12")
        server.tell("rg diamond well 3 3 2", "rg flag well utilityagent allow", "rg setpriority well 1")
        server.tell("rg define shed 9 0 9 10 200 10", "rg flag shed utilityagent allow", "rg setparent shed plot")
        server.tell("rg define vault -9 0 -9 -8 200 -8", "rg setparent vault spawn", "rg flag vault utilityagent deny")
        closed = columns(0, 0, 12, 12) - diamond(3, 3, 2) - columns(9, 9, 10, 10) | columns(-9, -9, -8, -8)
        assert server.left_out("glass") == closed

        server.tell("rg flag __global__ passthrough deny")
        server.ask("undo", "but for the steps that reach into WorldGuard/__global__")
        assert server.left_out("oak_planks") == closed | (EVERYWHERE - columns(-19, -19, 19, 19))
        server.tell("rg fail", "rg off")
        assert server.left_out("bricks") == set()


def test_coreprotect_hears_of_every_edit_and_undo_and_placeholders_follow(tmp_path, model):
    install(tmp_path, ("CoreProtect", "PlaceholderAPI"))
    world = flat_village(0, "1.21.4")
    area = Box(-20, 52, -20, 20, 76, 20)
    scoreboard = "papi parse " + "|".join(f"%utilityagent_Old_Town_{it}%" for it in ("day", "residents", "last_action"))

    def blocks():
        grid = world.grid(area)
        return {at: grid.at(at) for at in area.positions() if grid.at(at) != "air"}

    def replayed(server, start):
        """The blocks as CoreProtect's rows tell them, each of which must follow from those before."""
        known = dict(start)
        for row in server.tell("co lookup").split(";"):
            _, x, y, z, user, deed, block = row.replace("minecraft:", "").split()
            at = (int(x), int(y), int(z))
            assert user == "#utilityagent"
            if deed == "removed":
                assert known.pop(at) == block
            elif deed == "placed":
                assert at not in known
                known[at] = block
        return known

    with Server(tmp_path, model, world=world) as server:
        before = blocks()
        assert (
            server.tell("papi parse %utilityagent_version% %utilityagent_day%") == f"{__version__} %utilityagent_day%"
        )
        lines = ("fill -14 75 -14 14 75 14 glass", "fill 0 75 0 3 75 3 barrel", "fill 2 55 2 4 56 4 air")
        server.day(*lines, "item replace block 1 75 1 container.0 with bread", verb="start world 0 64 0 name old_town")
        assert replayed(server, before) == blocks() != before
        assert "world 1 75 1 #utilityagent opened" in server.tell("co lookup")
        residents = sum(not it["hostile"] for it in next(it for it in server.records() if "beds" in it)["creatures"])
        day, counted, action = server.tell("papi reload", scoreboard).split("|")
        assert (day, counted) == ("1", str(residents)) and "glass" in action
        assert float(server.tell("papi parse %utilityagent_utility%")) > 0

        server.ask("undo", "Undid day 1")
        server.settle()
        assert replayed(server, before) == blocks() == before

        server.tell("co off")
        server.day("fill 0 73 0 5 73 0 glass")
        assert server.count("CoreProtect is not recording the agent's edits: api-enabled is false") == 1
        server.ask("undo", "Undid day 2")
        server.settle()
        server.ask("pause", "aused")
        paused = server.tell(scoreboard)
        assert paused.startswith("2|") and paused.endswith("(undone)")

    with Server(tmp_path, model, world=world) as server:
        server.ask("list", "old_town")
        assert server.tell(scoreboard) == paused
        server.ask("remove old_town confirm", "emoved")
        server.settle()
        assert server.tell(scoreboard).count("%") == 6


def test_the_self_test_passes_each_plugin_that_works_and_fails_each_that_does_not(tmp_path, model):
    class Running(Server):
        def tick(self):
            advance(self.world, 1)
            super().tick()

    def findings():
        found = (re.match(r"\[(\w+)\] (\w+): (.*)", it) for it in report.read_text(encoding="utf-8").splitlines())
        return {it[2]: (it[1], it[3]) for it in found if it and it[2] in ALL}

    install(tmp_path)
    world = meadow(0, "1.21.4")
    world.area = Box.around((0, 64, 0), 4, 4)
    with Running(tmp_path, model, world=world) as server:
        report = server.plugin_folder / "selftest.txt"
        server.tell(*some_claims((0, 64, 0)))
        server.ask("selftest confirm", "Self-test passed")
        heard = {"WorldGuard": "/plot_0_0", "GriefPrevention": "/0", "Towny": "/Riverside", "Lands": "/Meadow"}
        heard |= {"CoreProtect": "#utilityagent", "PlaceholderAPI": "fills in"}
        assert {name: mark == "ok" and heard[name] in text for name, (mark, text) in findings().items()} == ALL_TRUE

    with Running(tmp_path, model, world=world) as server:
        server.tell("lands load", "co fail", "papi fail")
        server.ask("selftest confirm", "PlaceholderAPI: ")
        for command in ("rg", "gp", "towny", "lands"):  # Any sooner, and there would be no space to test in.
            server.type(f"{command} fail")
        server.expect("Self-test FAILED")
        why = {
            "WorldGuard": "not loaded",
            "GriefPrevention": "not enabled",
            "Towny": "safe mode",
            "Lands": "not enabled",
        }
        why |= {"CoreProtect": "does not show a block", "PlaceholderAPI": "does not fill in"}
        assert {name: mark == "FAILED" and why[name] in text for name, (mark, text) in findings().items()} == ALL_TRUE


def test_the_jar_ships_no_class_of_another_plugin():
    classes = [name for name in zipfile.ZipFile(JAR).namelist() if name.endswith(".class")]
    assert classes and all(name.startswith("org/utilityagent/") and "standin" not in name for name in classes)


def test_the_stand_ins_declare_what_was_found_in_the_real_source():
    """If not, run tools/check_neighbors.py."""
    assert check_neighbors.as_text(check_neighbors.declarations()) == check_neighbors.CHECKED.read_text()
