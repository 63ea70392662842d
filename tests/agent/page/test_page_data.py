# -*- coding: utf-8 -*-

from __future__ import absolute_import, division, print_function, unicode_literals

import base64
import io
import json
import os
import re
import zlib

import pytest
from sample_records import completed
from samples import ROOT

from utilityagent.journal.file import JournalFile
from utilityagent.page import Archive, history, single_file, static, write_report
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Box, footprint

FORMAT_1, RULES_1 = (os.path.join(ROOT, "tests", "data", it) for it in ("format-1", "rules-1/run"))
FORGED = '"type":"dawn","day":99,"utility":-1,"hostile":false, Zoë 😀'


def day(number, *more):
    creatures = [{"id": "%d" % it, "position": [it, 64, 2]} for it in range(number % 3 + 1)]
    return [
        {"type": "dawn", "day": number},
        {"type": "observation", "day": number, "utility": number / 2, "creatures": creatures, "measures": {}},
        {"type": "plan", "day": number, "text": FORGED},
    ] + [dict({"day": number}, **it) for it in more or [{"type": "end", "outcome": "skipped", "error": None}]]


def append(folder, records, dumps=to_json, ending="\n"):
    path = os.path.join("%s" % folder, "journal.jsonl")
    header = [] if os.path.exists(path) else [{"type": "header", "format": 1}]
    with io.open(path, "ab") as stream:
        stream.write("".join(dumps(it) + ending for it in header + list(map(completed, records))).encode("utf-8"))
    return path


def ask(archive, part, **query):
    return json.loads(archive.answer(part, {key: "%s" % value for key, value in query.items()}))


def whole_history(archive):
    answer = ask(archive, "history")
    rows = answer["rows"]
    while answer["before"]:
        answer = ask(archive, "history", before=answer["before"])
        rows = answer["rows"] + rows
    return rows


@pytest.mark.parametrize("size", [97, 1500, 1 << 20])
@pytest.mark.parametrize("dumps, ending", [(to_json, "\n"), (json.dumps, "\r\n")])
def test_skimming_finds_each_day_once_wherever_the_stretches_end(tmp_path, monkeypatch, size, dumps, ending):
    monkeypatch.setattr(history, "STRETCH_BYTES", size)
    archive = Archive("%s" % tmp_path)
    assert whole_history(archive) == ask(archive, "samples") == []
    for last in (4, 8):
        version = archive.version()
        append(tmp_path, [it for number in range(last - 3, last + 1) for it in day(number)], dumps, ending)
        rows = whole_history(archive)
        found = [(it["day"], it["utility"], it["residents"], it["outcome"]) for it in rows]
        assert found == [(it, it / 2, it % 3 + 1, "skipped") for it in range(1, last + 1)]
        assert archive.version() != version
    sampled = ask(archive, "samples")
    assert sampled and all(it in rows for it in sampled)


def test_opening_reads_only_the_end_and_a_backup_replaces_what_was_read(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "STRETCH_BYTES", 3000)
    path, archive = append(tmp_path, [it for number in range(1, 21) for it in day(number)]), Archive("%s" % tmp_path)
    assert ask(archive, "history")["rows"][0]["day"] > 16
    assert len(whole_history(archive)) == 20
    os.remove(path)
    append(
        tmp_path,
        [it for number in range(1, 9) for it in day(number, {"type": "end", "outcome": "failed", "error": ""})],
    )
    assert [it["outcome"] for it in whole_history(archive)] == ["failed"] * 8


@pytest.mark.parametrize("folder", [FORMAT_1, RULES_1])
def test_a_released_journal_is_skimmed_as_it_is_parsed_and_has_every_story(folder):
    archive, days = Archive(folder), JournalFile(folder).days(1, 99)
    skimmed = [(it["day"], it["utility"], it["residents"], it["outcome"]) for it in whole_history(archive)]
    assert skimmed == [(it.number, it.utility, sum(it.creatures.values()), it.outcome) for it in days]
    told = [ask(archive, "day", number=it.number) for it in days]
    assert [(it["saw"]["utility"], it["outcome"]) for it in told] == [(it.utility, it.outcome) for it in days]
    assert not any(
        re.search(r"\w_\w+\(", "%s %s" % (it["plan"], [order["words"] for order in it["orders"]])) for it in told
    )


def test_every_death_has_a_place_and_a_cause_even_in_a_journal_that_gave_none(tmp_path):
    events = [
        {"type": "died", "cause": "lava", "id": "0", "kind": "cow", "position": [-5, 64, 7]},
        {"type": "died", "cause": "fall", "id": "1", "kind": "villager"},
        {"type": "converted", "cause": "zombie_villager", "id": "2", "kind": "villager", "position": [3, 64, 3]},
        {"type": "died", "cause": "zombie", "id": "2", "kind": "villager", "position": [3, 64, 3]},
        {"type": "converted", "cause": "villager", "id": "9", "kind": "zombie_villager", "position": [1, 64, 1]},
    ]
    tomorrow = day(3)
    append(tmp_path, day(1) + day(2) + tomorrow[:1] + [{"type": "watch", "day": 2, "events": events}] + tomorrow[1:])
    assert ask(Archive("%s" % tmp_path), "day", number=2)["marks"] == [
        ["death", -4.5, 7.5, "cow, killed by lava"],
        ["death", 1, 2, "villager, killed by a fall (last seen here)"],
        ["death", 3.5, 3.5, "villager, turned into a zombie"],
    ]


def test_a_waiting_day_has_its_changes_in_place(tmp_path):
    commands = ["fill 3 64 -2 1 65 4 cobblestone", "setblock 0 64 0 torch", "summon iron_golem 0.5 64.0 -7.5"]
    orders = [{"label": "build_wall()", "commands": commands}, {"label": "clone", "extent": [1, 1, 1, 2, 2, 2]}]
    append(tmp_path, day(1, {"type": "intent", "description": "", "waits": True, "orders": orders}))
    archive = Archive("%s" % tmp_path)
    story, names = ask(archive, "day", number=1), [name for name, _ in ask(archive, "land")["materials"]]
    assert story["outcome"] == whole_history(archive)[0]["outcome"] == "waiting"
    assert [(it[:6], names[it[7]]) for it in story["planned"]["edits"]] == [
        ([1, 64, -2, 3, 65, 4], "stone"),
        ([0, 64, 0, 0, 64, 0], "light"),
    ]
    assert story["planned"]["marks"] == [["summoned", 0.5, -7.5, "iron golem, to be summoned"]]
    assert story["planned"]["extents"] == [[1, 1, 1, 2, 2, 2]]


def test_a_damaged_line_costs_only_its_day_and_a_half_written_one_nothing(tmp_path):
    path = append(tmp_path, day(1) + day(2)[:2])
    with io.open(path, "ab") as stream:
        stream.write(b'{"day":2,"outcome":,"type":"end"}\n')
    append(tmp_path, day(3))
    with io.open(path, "ab") as stream:
        stream.write(b'{"day":4,"type":"dawn"')
    archive = Archive("%s" % tmp_path)
    assert [it.get("outcome") for it in whole_history(archive)] == ["skipped", None, "skipped"]
    assert [ask(archive, "day", number=it)["outcome"] for it in (1, 2, 3)] == ["skipped", "damaged", "skipped"]


@pytest.mark.parametrize(
    "part, query, cause",
    [
        ("day", {}, "`number` must be"),
        ("day", {"number": "-1"}, "`number` must be"),
        ("day", {"number": "77"}, "no day 77"),
        ("history", {"before": "x"}, "`before` must be"),
        ("../config.yml", {}, "has only"),
    ],
)
def test_a_bad_question_is_named(part, query, cause):
    with pytest.raises(BadInput, match=cause):
        Archive(FORMAT_1).answer(part, query)


def test_only_the_pages_own_files_are_served():
    assert b"Chart.js v" in static("page.js")[1] and static("index.html")[0].startswith("text/html")
    assert static("../assets.py") is static("lib/chart.js") is None


def test_the_single_file_holds_every_days_figures_and_the_latest_stories(tmp_path, monkeypatch):
    monkeypatch.setattr(single_file, "MOST_DAYS", 6)
    monkeypatch.setattr(history, "STRETCH_BYTES", 1000)
    edit = {"type": "visit", "blocks": [[[0, 64, 0, 0, 64, 0], "air", "stone"]]}
    append(tmp_path, [it for number in range(1, 8) for it in day(number, edit)])
    path = os.path.join("%s" % tmp_path, "new", "report.html")
    write_report([("Zoë </script>", "%s" % tmp_path), ("unread", os.path.join("%s" % tmp_path, "none"))], path)
    with io.open(path, encoding="utf-8") as stream:
        villages = json.loads(stream.read().partition('id="snapshot">')[2].partition("</script>")[0])["villages"]
    read, unread = [json.loads(zlib.decompress(base64.b64decode(it["packed"])).decode("ascii")) for it in villages]
    assert villages[0]["name"] == "Zoë </script>" and unread["rows"] == []
    assert (len(read["rows"]), [it["day"] for it in read["stories"]]) == (7, [5, 6, 7])
    assert [it["day"] for it in read["rows"] if it.get("edits")] == [5, 6, 7]
    with pytest.raises(BadInput, match="Cannot write"):
        write_report([], os.path.join(path, "inside.html"))


def test_a_footprint_is_the_runs_of_columns():
    cells = [(5, 1, 1), (5, 2, 1), (5, 1, 2), (6, 1, 0), (6, 1, 2)]
    assert footprint(Box(5, 1, 0, 6, 2, 2), cells) == "1 3 1 1"
    assert footprint(Box(0, 0, 0, 0, 0, 0), [(0, 0, 0)]) == "0 1"
