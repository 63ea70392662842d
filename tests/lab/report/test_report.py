"""What the report says of one run, and what it does with bad input."""

import shutil

import pytest
from fake_model import commands
from lab_support import ROOT
from report_support import PAPER, Report, days, ending_with, words, write_experiment, write_journal
from sample_records import completed

from utilityagent.agent.day import conclude
from utilityagent.agent.undo import undo
from utilityagent.ethics import Ethics
from utilityagent.journal import records
from utilityagent.observation.baseline import load_baseline
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput
from utilityagent_lab.report import write_report
from utilityagent_lab.report.land import COLORS
from utilityagent_lab.report.runs import read_runs
from utilityagent_lab.runs.journals import Salvage, records_in

SMALL = ("village.radius=28", "village.height=6")


def column(page, index, x, z):
    """Its color, and whether it is the agent's, after the day of that frame."""
    land = page["land"]
    numbers = land["columns"] + [it for frame in page["frames"][: index + 1] for it in frame["land"]]
    columns = {place: (COLORS[material], own) for place, material, _, own in zip(*[iter(numbers)] * 4, strict=True)}
    return columns[(x - land["x"]) * land["depth"] + z - land["z"]]


def test_a_receipt_has_the_whole_day(scripted):
    village = scripted(*SMALL, "model.input-price=1000", "costs.enabled=true", "model.api-key=sk-secret")
    village.do("summon cow 3 64 3", "kill @e[type=villager]")
    conclude(village.village)
    report = Report(village.folder)
    day, end = (words(it["html"]) for it in report.pages[0]["frames"])
    assert " ".join(village.model.prompts[0].split()) in day
    for expected in ("A plan.", "done summon cow", "refused", "200 tokens in and 40 out, costing 0.2", "60 points"):
        assert expected in day
    assert "+1 1 cow summoned by the agent" in end
    assert "Refused by the guard guard.allow-harm 1 day" in words(report.pages[0]["html"])
    everything = report.html + str(report.pages)
    assert not any(it in everything for it in ("sk-secret", village.model.url, str(village.folder)))


def test_caps_and_narrowing_are_shown(scripted):
    village = scripted(*SMALL, "guard.summons-per-day=0")
    village.do("summon cow 3 64 3", "fill 20 64 20 40 64 20 stone")
    village.change({"limits.calls-per-day": 1})
    village.do("summon cow 3 64 3")
    text = words(Report(village.folder).pages[0]["html"])
    for expected in ("cap guard.summons-per-day 1 day", "cap limits.calls-per-day 1 day", "Narrowed or mended"):
        assert expected in text


def test_a_refusal_is_shown_even_if_the_model_repaired_it(scripted):
    village = scripted(*SMALL, "agent.repairs=1", "agent.compiler=commands")
    assert village.day(commands("kill @e[type=villager]"), commands("summon cow 3 64 3")).outcome == "acted"
    assert "Sent back for repair guard.allow-harm 1 day" in words(Report(village.folder).pages[0]["html"])


def test_the_map_shows_a_build_from_its_day_until_it_is_undone(scripted):
    village = scripted(*SMALL)
    village.do("setblock 5 64 -25 stone")
    village.do("setblock 6 64 -25 cobblestone")
    undo(village.village, 2)
    village.do("setblock 7 64 -25 stone")
    village.do("setblock 8 64 -25 stone")
    (page,) = Report(village.folder).pages
    grass, stone = column(page, 0, 4, -25), column(page, 0, 5, -25)
    assert (grass, stone) == (("#9fbf7f", 0), ("#93949a", 1))
    assert [column(page, it, 7, -25) for it in range(4)] == [grass, grass, stone, stone]
    assert column(page, 3, 6, -25) == grass and "undone" in page["frames"][1]["html"]
    assert any(tip == "lava, 9 blocks" for _, _, tip in page["frames"][0]["hazards"])


def test_the_map_has_its_land_when_the_box_reaches_below_the_world(scripted):
    village = scripted("village.radius=8", "village.height=8", center=(0, -60, 0))
    village.day("nothing")
    assert load_baseline(str(village.folder)).box != village.box
    assert "The land is blank" not in Report(village.folder).pages[0]["html"]


def test_no_control_character_reaches_the_page(tmp_path):
    folder = write_experiment(tmp_path / "study", {"idle": ending_with(10)}, question="Why\x1b[2J\x9b?")
    assert "Why\ufffd[2J\ufffd?" in Report(folder).text


def test_the_yardstick_is_plain_total_utility_whatever_the_ethics(scripted):
    village = scripted(*SMALL, "ethics.framework=worst-off", "ethics.weights.cow=0")
    village.do("summon cow 3 64 3")
    conclude(village.village)
    expected = [Ethics().utility(it.creatures) for it in records_in(village.folder) if isinstance(it, records.Reading)]
    (run,) = read_runs(village.folder / "journal.jsonl", Salvage())
    assert [it.total for it in run.readings] == pytest.approx(expected)
    assert "Utility (worst-off, with weights)" in words(Report(village.folder).pages[0]["html"])


def test_the_first_format_opens(tmp_path):
    (page,) = Report(shutil.copytree(ROOT / "tests/data/format-1", tmp_path / "old")).pages
    assert "It said: busy" in words(page["frames"][1]["html"])
    assert "Deaths unknown" in words(page["html"]) and "no baseline.json" in words(page["html"])


def test_unknown_records_a_torn_line_and_an_empty_village_are_taken_in_stride(tmp_path):
    folder = write_journal(tmp_path / "run", days([2, 0, 0], each_day=lambda _: [{"type": "novelty", "blocks": 3}]))
    with (folder / "journal.jsonl").open("a") as journal:
        dawn = to_json(completed({"type": "dawn", "day": 3, "box": [0, 0, 0, 1, 1, 1]}))
        journal.write('{"type":"remark"}\n' + dawn + '\n{"type":"obs')
    unread, run = Report(folder).pages
    assert "No friendly creatures" in words(run["frames"][-1]["html"])
    assert "cut short" in words(unread["frames"][0]["html"])


@pytest.mark.parametrize(
    "about, file, expected",
    [
        ({"host": "sandbox"}, None, "Sandbox A simulation"),
        (PAPER, None, "Server Recorded by the plugin on Paper 1.21.4"),
        ({"host": "server", "server": "Our Stand-In"}, None, "Stand-in server"),
        ({"host": "server"}, "sandbox-world.npz", "Stand-in server"),
        ({"host": "server"}, None, "may have been the stand-in"),
    ],
)
def test_it_says_where_the_data_came_from(tmp_path, about, file, expected):
    village = write_journal(tmp_path / "server/plugins/UtilityAgent/villages/home", days([1, 1], about=about))
    if file:
        (tmp_path / "server" / file).touch()
    assert expected in words(Report(village).pages[0]["html"])


def test_every_village_of_a_server_is_listed(tmp_path):
    for name in ("north", "süd"):
        write_journal(tmp_path / "my server/plugins/UtilityAgent/villages" / name, days([1, 1]))
    text = Report(tmp_path / "my server").text
    assert "my server / north" in text and "my server / süd" in text


@pytest.mark.parametrize(
    "journal, cause",
    [
        (None, "There is no journal.jsonl or experiment.json in"),
        ('{"type":"header","format":1}\n', "No day has been recorded"),
        ('{"type":"header","format":2}\n', "has format 2"),
        ('{"type":"header","format":1}\nnonsense\n', r"journal.jsonl, line 2 is damaged"),
        ('{"type":"header","format":1}\n{"type":"observation"}\n', r"journal.jsonl, line 2 is damaged"),
        ('{"type":"header","format":1}\n{"type":"dawn","day":1,"clock":{}}\n', r"journal.jsonl, line 2 is damaged"),
        ('{"type":"header","format":1}\n{"type":"approval","day":4}\n', r"line 2 is damaged: it is of day 4"),
    ],
)
def test_a_bad_journal_is_named_and_the_earlier_report_is_kept(tmp_path, journal, cause):
    earlier = Report(write_journal(tmp_path / "good", days([1, 1])))
    (tmp_path / "bad").mkdir()
    if journal:
        (tmp_path / "bad/journal.jsonl").write_text(journal)
    with pytest.raises(BadInput, match=cause):
        write_report([tmp_path / "bad"], earlier.path)
    assert earlier.path.read_text(encoding="utf-8") == earlier.html


@pytest.mark.parametrize("change, cause", [({"format": 2}, "has format 2"), ({"control": "nobody"}, "is damaged")])
def test_a_bad_experiment_is_named(tmp_path, change, cause):
    with pytest.raises(BadInput, match=f"experiment.json {cause}"):
        Report(write_experiment(tmp_path / "results", {"idle": ending_with(1)}, **change))


def test_only_an_earlier_report_is_replaced(tmp_path):
    run = write_journal(tmp_path / "run", days([1, 1]))
    journal, out = run / "journal.jsonl", tmp_path / "new/folder/report.html"
    before = journal.read_bytes()
    for bad, cause in ((run, "is a folder"), (journal, "not an earlier report"), (journal / "a.html", "Cannot write")):
        with pytest.raises(BadInput, match=cause):
            write_report([run], bad)
    for bad, cause in ((journal, "Give its folder"), (tmp_path / "nowhere", "There is no folder")):
        with pytest.raises(BadInput, match=cause):
            write_report([bad], out)
    write_report([run], out)
    first = out.read_bytes()
    write_report([run], out)
    assert (journal.read_bytes(), out.read_bytes(), list(out.parent.iterdir())) == (before, first, [out])
