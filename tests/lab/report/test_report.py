"""What the report says of one run, and what it does with bad input."""

import shutil

import pytest
from fake_model import commands
from lab_support import ROOT
from report_support import PAPER, Report, days, ending_with, words, write_experiment, write_journal
from sample_records import completed

from utilityagent.agent.day import conclude
from utilityagent.ethics import Ethics
from utilityagent.journal import records
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput
from utilityagent_lab.report import write_report
from utilityagent_lab.report.runs import read_runs
from utilityagent_lab.runs.journals import Salvage, records_in

SMALL = ("village.radius=28", "village.height=6")


def test_a_report_holds_no_key_url_or_path(scripted):
    village = scripted(*SMALL, "model.api-key=sk-secret")
    village.do("summon cow 3 64 3", "kill @e[type=villager]")
    report = Report(village.folder)
    assert "Refused by the guard guard.allow-harm 1 day" in words(report.pages[0]["html"])
    everything = report.html + str(report.pages)
    assert not any(it in everything for it in ("sk-secret", village.model.url, str(village.folder)))


def test_a_summoned_creature_counts_even_if_it_is_gone_by_dawn(scripted):
    village = scripted(*SMALL)
    village.do("summon pig 3 64 3", "summon pig 4 64 3")
    village.mobs("pig")[0].position = (200.5, 64.0, 0.5)
    final = conclude(village.village)
    assert final.measures.summoned == 2 and final.census()["pig"] == 1
    text = words(Report(village.folder).pages[0]["html"])
    assert "Summoned 2 by the agent" in text and "summoned by the agent 2 pigs +2" in text


def test_one_creature_that_is_hurt_again_and_again_is_not_counted_as_several(tmp_path):
    causes = [{"cause": it, "how": "zombie", "kinds": {"iron_golem": 1}, "change": -0.1} for it in ("hurt", "died")]
    text = words(Report(write_journal(tmp_path / "run", days([1] * 6, seen={"causes": causes}))).pages[0]["html"])
    assert "hurt by zombie iron golem 5 times" in text and "killed by zombie 5 iron golems" in text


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
    assert "It said: busy" in page["stories"][1]["error"]
    assert "Deaths unknown" in words(page["html"]) and page["land"]["cells"] is None


def test_unknown_records_a_torn_line_and_an_empty_village_are_taken_in_stride(tmp_path):
    folder = write_journal(tmp_path / "run", days([2, 0, 0], each_day=lambda _: [{"type": "novelty", "blocks": 3}]))
    with (folder / "journal.jsonl").open("a") as journal:
        dawn = to_json(completed({"type": "dawn", "day": 3, "box": [0, 0, 0, 1, 1, 1]}))
        journal.write('{"type":"remark"}\n' + dawn + '\n{"type":"obs')
    unread, run = Report(folder).pages
    assert run["stories"][-1]["final"]["residents"] == ""
    assert "cut short" in unread["stories"][0]["result"]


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
