# -*- coding: utf-8 -*-

from __future__ import absolute_import, division, print_function, unicode_literals

import os

import pytest
from samples import ROOT, write

from utilityagent.journal.checkpoint import remember, save_when_due
from utilityagent.journal.journal import Journal
from utilityagent.journal.memory import Memory
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_text

HEADER = '{"format":1,"type":"header"}\n'


def test_records_come_back_as_written(tmp_path):
    journal = Journal(os.path.join("%s" % tmp_path, "new", "journal.jsonl"))
    journal.append({"type": "plan", "text": "Zoë 😀\n\u2028"})
    assert list(journal.read()) == [{"type": "header", "format": 1}, {"type": "plan", "text": "Zoë 😀\n\u2028"}]


def test_a_torn_last_line_is_set_aside(tmp_path):
    journal = Journal(write(tmp_path, "journal.jsonl", HEADER + '{"type":"a"}\n{"type":"b'))
    assert [record["type"] for record in journal.read()] == ["header", "a"]
    journal.append({"type": "c"})
    assert [record["type"] for record in journal.read()] == ["header", "a", "c"]
    assert read_text(journal.path + ".torn") == '{"type":"b\n'


@pytest.mark.parametrize(
    "text, expected",
    [
        ('{"format":2,"type":"header"}\n', "has format 2"),
        (HEADER + "oops\n", "line 2 is damaged"),
        ('{"type":"a"}\n', "no format"),
    ],
)
def test_a_journal_that_cannot_be_read_is_refused_untouched(tmp_path, text, expected):
    path = write(tmp_path, "journal.jsonl", text)
    with pytest.raises(BadInput, match=expected):
        list(Journal(path).read())
    assert read_text(path) == text


def test_a_record_with_no_day_to_belong_to_is_named():
    with pytest.raises(BadInput, match="Line 2 of the journal"):
        Memory([{"type": "header"}, {"type": "plan", "day": 3, "text": "Heal."}])


def test_a_stored_journal_of_format_1_still_opens():
    memory = Memory(Journal(os.path.join(ROOT, "tests", "data", "format-1", "journal.jsonl")).read())
    assert [(day.outcome, day.utility, day.is_undone) for day in memory.recent] == [
        ("acted", 10.5, False),
        ("failed", 12.5, False),
        ("acted", 12.5, True),
    ]
    assert memory.recent[0].result() == "changed 36 blocks; summoned 2 cows."
    assert [build.kind for build in memory.state.creations().builds] == ["pen"]


def test_any_day_is_found_without_reading_those_before_it(tmp_path):
    journal = Journal(os.path.join("%s" % tmp_path, "journal.jsonl"))
    for day in range(1, 13):
        journal.append({"type": "dawn", "day": day})
        for _ in range(day % 4):
            journal.append({"type": "plan", "day": day, "text": "dawn" if day % 2 else "x" * 900 * day})
    journal.append({"type": "undone", "day": 1})
    everything = list(journal.read())
    for day in range(1, 13):
        assert list(journal.read(from_day=day)) == everything[everything.index({"type": "dawn", "day": day}) :]
    assert list(journal.read(from_day=13)) == []
    assert [record["type"] for record in journal.of_day(1)] == ["dawn", "plan", "undone"]


def test_a_long_torn_line_is_set_aside_and_a_newer_journal_is_never_added_to(tmp_path):
    journal = Journal(write(tmp_path, "journal.jsonl", HEADER + "x" * 200000))
    journal.append({"type": "a"})
    assert read_text(journal.path) == HEADER + '{"type":"a"}\n'
    newer = '{"format":2,"type":"header"}\n{"ty'
    with pytest.raises(BadInput, match="has format 2"):
        Journal(write(tmp_path, "newer.jsonl", newer)).append({"type": "a"})
    assert read_text(os.path.join("%s" % tmp_path, "newer.jsonl")) == newer


def test_a_checkpoint_is_written_and_read(tmp_path):
    journal, memory = Journal(os.path.join("%s" % tmp_path, "journal.jsonl")), Memory(())
    stored = list(Journal(os.path.join(ROOT, "tests", "data", "format-1", "journal.jsonl")).read())[1:]
    for days_before in range(0, 12, 3):
        for record in (dict(it, day=it["day"] + days_before) for it in stored):
            journal.append(record)
            memory.add(record)
            if record["type"] == "dawn":
                save_when_due(journal, memory, record)
    write(tmp_path, "journal.jsonl", read_text(journal.path).replace('"type":"plan"}', '"type":"plan"!', 1))
    again = remember(journal)
    assert (again.day_count, vars(again.earlier)) == (12, vars(memory.earlier))
    assert vars(again.state) == vars(memory.state)
    assert [day.to_log() for day in again.recent] == [day.to_log() for day in memory.recent]
