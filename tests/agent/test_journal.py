# -*- coding: utf-8 -*-

from __future__ import absolute_import, division, print_function, unicode_literals

import os

import pytest
from samples import ROOT, write

from utilityagent.errors import BadInput
from utilityagent.files import read_text
from utilityagent.journal import Journal
from utilityagent.memory import Memory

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
    assert [build.kind for build in memory.works().builds] == ["pen"]
