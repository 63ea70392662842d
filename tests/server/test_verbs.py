"""The verbs: their one declaration, and those that only look or ask."""

import re
import shutil

import yaml
from fake_model import FakeModel, commands
from flat_village import flat_village
from lab_support import ROOT, snapshot
from stand_in import IDLE, SMALL, Session, operator, using

from utilityagent.llm.spending import Ledger
from utilityagent.messages.reports import sparkline
from utilityagent.server.verbs import VERBS
from utilityagent.util.geometry import Box
from utilityagent_lab.runs.journals import days_in

MANUAL = ROOT / "docs/admin/commands.md"


def test_plugin_yml_declares_each_verbs_permission():
    plugin = yaml.safe_load((ROOT / "plugin.yml").read_text())
    permissions, command = plugin["permissions"], plugin["commands"]["utilityagent"]
    admin, notify = permissions.pop("utilityagent.admin"), permissions.pop("utilityagent.notify")
    assert admin["children"] == dict.fromkeys(["utilityagent.notify", *permissions], True)
    assert (admin["default"], notify["default"], command["aliases"]) == ("op", "op", ["ua"])
    assert permissions.pop("utilityagent.news")["default"] is True
    assert permissions == {
        verb.permission: {"description": verb.summary, "default": verb.name in ("ask", "chronicle") or "op"}
        for verb in VERBS
    }
    assert command["permission"].split(";") == list(permissions)


def test_the_manual_lists_each_verb_and_each_events_methods():
    text = MANUAL.read_text().replace("\\|", "|")
    assert re.findall(r"(?m)^\| `([a-z].*?)` \| (.*) \| `(.*)` \|$", text) == [
        (verb.usage, verb.summary, verb.permission) for verb in VERBS
    ]
    for source in (ROOT / "src/main/java/org/utilityagent/event").glob("*Event.java"):
        row = re.search(rf"(?m)^\| `{source.stem}` \|.*", text).group()
        assert re.findall(r"`(\w+)\(", row) == re.findall(
            r"public (?!.*HandlerList)\S+ (\w+)\(.*\) {", source.read_text()
        )


def test_a_sparkline_spans_its_values():
    assert (sparkline([1, 8, 4.5, 1]), sparkline([3, 3])) == ("▁█▅▁", "▄▄")


def test_permissions_help_and_tab_completion(tmp_path):
    world = flat_village(0, "1.21.4")
    admin, helper = operator(world, (3.5, 64, 3.5)), world.spawn("player", (9.5, 64, 9.5))
    helper.name, helper.tags = "Sam", ["utilityagent.status"]

    def offered(words, player=admin):
        server.type(f"ua {words}\t", player.id)
        server.tick()  # The answer comes in the same tick, so Python has no part in it.
        return server.expect("Completions: ").partition("Completions: ")[2].strip("[]").replace(",", "").split()

    with Session(tmp_path, world, IDLE + SMALL) as server:
        assert offered("st") == []
        server.ask("start name Nørd", "(to Alex) [UtilityAgent] Result:", admin)
        assert offered("") == [verb.name for verb in VERBS if verb.name != "ask"]
        assert offered("St") == ["start", "stop", "status"]
        assert offered("start ") == ["world", "near", "name", "days", "label"]
        assert offered("start world ") == offered("start days ") == offered("stop Nørd ") == []
        assert offered("start days 3 l") == ["label"]
        assert offered("undo ") == ["day", "all", "pressure", "Nørd"]
        assert offered("undo day 3 n") == offered("start name ") == offered("suggest ") == ["Nørd"]
        assert (offered("", helper), offered("stop ", helper)) == (["status", "chronicle", "help"], [])

        server.type("ua status NØRD", helper.id)
        server.expect("(to Sam) Nørd, at 0, 64, 0 in world: idle")
        server.ask("status nørdd", "There is no village called nørdd. Did you mean nørd?")
        server.ask("undo", "(to Sam) You do not have permission to use that. It needs utilityagent.undo.", helper)
        server.ask("help", "/ua is short for", helper)
        assert server.count("(to Sam) /ua ") == 5
        assert server.count("(to Sam) [UtilityAgent]") == 0
        helper.tags = ["utilityagent.admin"]
        server.ask("now", "(to Sam) [UtilityAgent] Day 2", helper)


def test_the_receipt_is_colored_and_the_models_text_is_not(tmp_path):
    world = flat_village(0, "1.21.4")
    admin = operator(world, (3.5, 64, 3.5))
    script = ["§4Add\n§lone.", commands("/summon cow 5 64 5"), "Again.", commands("/op §kme")]
    with FakeModel(*script) as model, Session(tmp_path, world, using(model)) as server:
        server.ask("start", "(to Alex) [UtilityAgent] Result:", admin)
        server.next_dawn()
        server.ask("status", "Utility ▁█ from 10.5 to 11.5 over 2 days.")
        server.ask("stop", "Stopped")
        server.configure("this is: [broken")
        server.ask("history", "Day 1: utility 10.5. summon: summoned 1 cow.")
        server.expect("Day 2: utility 11.5 (+1). refused: nothing changed.")
        server.ask("history day 1", "Plan: 4Add lone.")
        server.ask("history day 3", "Day 3 has not happened.")
    chat = [line.partition("§8[UtilityAgent]§r ")[2] for line in server.raw_lines if "§8[UtilityAgent]" in line]
    assert chat[-6:-2] == [
        "§6Day 1: utility 10.5.§r",
        "§7Plan:§r 4Add lone.",
        "§aResult:§r summoned 1 cow.",
        "§6Day 2: utility 11.5§r §a(+1).§r §71 cow summoned by you (+1).§r",
    ]
    assert not any("§k" in line or (line.startswith("[") and "§" in line) for line in server.raw_lines)


def test_a_preview_is_paid_for_and_changes_nothing_and_a_wish_is_told_once(tmp_path):
    world, box = flat_village(0, "1.21.4"), Box(-16, 60, -16, 16, 68, 16)
    script = ["Rest.", commands(), "A secret tower.", commands("/fill 5 64 5 5 66 5 stone")]
    with FakeModel(*script) as model, Session(tmp_path, world, using(model)) as server:
        (server.plugin_folder / "prompts").mkdir()
        (server.plugin_folder / "prompts/plan.txt").write_text("${actionHistory}\n${blockUpdates}\nPlan.")
        server.ask("start world 0 64 0", "Result:")
        server.settle()
        world.set_block((9, 66, 9), "gold_block")
        before = snapshot(world, box), next(server.plugin_folder.rglob("baseline.json")).read_bytes()
        server.ask("suggest", "Usage: /utilityagent suggest")
        server.ask('suggest a "tower" §kof ${utility} 塔', "will be told, once")
        server.ask("preview", "Plan: A secret tower.")
        server.expect("- Place 3 blocks of stone. fill 5 64 5 5 66 5 stone would change 3 blocks")
        server.expect("That was a preview, which took 240 tokens.")
        assert (snapshot(world, box), next(server.plugin_folder.rglob("baseline.json")).read_bytes()) == before
        assert (len(days_in(tmp_path)), Ledger(str(server.plugin_folder)).in_all().tokens) == (1, 480)
        assert [len(it["calls"]) for it in server.records() if it["type"] == "preview"] == [2]

        server.next_dawn()  # The model is down, so the wish is kept.
        model.script += ["Rest.", commands()] * 2
        server.next_dawn()
        server.next_dawn()
        plans = [prompt for prompt in model.prompts if "\nPlan." in prompt]
        assert [it.count("\"a 'tower' kof ${utility} 塔\"") for it in plans] == [0, 1, 1, 1, 0]
        assert "gold block" in plans[2].replace("_", " ") and "secret" not in "".join(plans)

        server.configure(IDLE + SMALL)
        server.ask("reload", "Reloaded")
        server.ask("suggest more cows", "is planned by the idle planner, which is not a model")
        server.ask("stop", "Stopped")
        server.ask("preview", "It would do nothing.")


def test_other_plugins_hear_of_each_dawn_and_can_cancel_a_day(tmp_path):
    world = flat_village(0, "1.21.4")
    (tmp_path / "plugins").mkdir()
    shutil.copy(ROOT / "build/probe/probe.jar", tmp_path / "plugins")
    script = ["Gild it.", commands("/setblock 5 66 5 gold_block"), "Stone.", commands("/setblock 6 66 5 stone")]
    with FakeModel(*script) as model, Session(tmp_path, world, using(model)) as server:
        server.type("probe listen")
        server.ask("start world 0 64 0 name north", "[Probe] dawn 1 of north in world: 10.5")
        server.expect("[Probe] act 1: Gild it. [setblock 5 66 5 gold_block]")
        server.expect("Skipped: Another plugin canceled it.")
        server.next_dawn()
    assert [day.outcome for day in days_in(tmp_path)] == ["skipped", "acted"]
    assert (world.block((5, 66, 5)), world.block((6, 66, 5))) == ("air", "stone")
    assert "because another plugin canceled it" in model.prompts[2]
