# -*- coding: utf-8 -*-

from __future__ import absolute_import, division, print_function, unicode_literals

import os

import attr
import pytest
from sample_records import typed
from samples import ROOT, write

from utilityagent.journal import records
from utilityagent.journal.checkpoint import remember
from utilityagent.journal.damage import NO_DAWN
from utilityagent.journal.file import JournalFile
from utilityagent.journal.journal import Journal, StoredJournal
from utilityagent.journal.memory import Memory
from utilityagent.journal.reasons import REJECTED
from utilityagent.messages.results import describe_result
from utilityagent.util.codec import decode, encode, to_json
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_text

HEADER = '{"format":1,"type":"header"}\n'
DAWN = to_json(dict(encode(attr.evolve(NO_DAWN, day=1)), type="dawn")) + "\n"
APPROVAL = '{"day":1,"type":"approval"}\n'
FORMAT_1, RULES_1 = (os.path.join(ROOT, "tests", "data", it) for it in ("format-1", "rules-1/run"))


def holding(folder, text):
    write(folder, "journal.jsonl", text)
    return JournalFile("%s" % folder)


def test_records_come_back_as_written(tmp_path):
    journal = JournalFile(os.path.join("%s" % tmp_path, "new"))
    written = [attr.evolve(NO_DAWN, day=1), records.Plan("Zoë 😀\n\u2028", day=1)]
    for record in written:
        journal.append(record)
    assert list(journal.read()) == written


def test_a_torn_last_line_is_set_aside(tmp_path):
    journal = holding(tmp_path, HEADER + DAWN + '{"type":"b')
    assert [type(it) for it in journal.read()] == [records.Dawn]
    journal.append(records.Approval(day=1))
    assert [type(it) for it in journal.read()] == [records.Dawn, records.Approval]
    assert read_text(journal.path + ".torn") == '{"type":"b\n'


@pytest.mark.parametrize(
    "text, expected",
    [
        ('{"format":2,"type":"header"}\n', "has format 2"),
        (HEADER + "oops\n", "line 2 is damaged"),
        ('{"type":"a"}\n', "no format"),
        (HEADER + DAWN + DAWN, "line 3 is damaged: it is of day 1, and does not fit"),
        (HEADER + "[" * 5000 + "\n", "line 2 is damaged: it is not JSON"),
        ('{"type":"header"}\n', "line 1 is damaged: it lacks `format`"),
        (HEADER + DAWN + '{"day":1,"type":"plan"}\n', "line 3 is damaged: it lacks `text`"),
        (HEADER + '{"text":"","type":"plan"}\n', "line 2 is damaged: it lacks `day`"),
        (HEADER + '{"day":1,"text":7,"type":"plan"}\n', "line 2 is damaged: in `text`, a value is of the wrong type"),
        (HEADER + '{"day":1,"kind":"pen","box":[1],"type":"build"}\n', "line 2 is damaged: in `box`"),
    ],
)
def test_a_journal_that_cannot_be_read_is_refused_untouched(tmp_path, text, expected):
    journal = holding(tmp_path, text)
    with pytest.raises(BadInput, match=expected):
        list(journal.read())
    assert read_text(journal.path) == text


def test_no_field_can_be_missing_and_bring_a_traceback(tmp_path):
    lines = [it for it, _ in JournalFile(RULES_1).objects()]
    firsts, refused = {it["type"]: index for index, it in reversed(list(enumerate(lines)))}, set()
    for index in firsts.values():
        for key in set(lines[index]) - {"type"}:
            lacking = {name: it for name, it in lines[index].items() if name != key}
            try:
                Memory(
                    holding(tmp_path, HEADER + "".join(to_json(it) + "\n" for it in lines[:index] + [lacking])).read()
                )
            except BadInput as problem:
                assert "line %d is damaged: it lacks `%s`" % (index + 2, key) in "%s" % problem
                refused.add(key)
    assert refused >= {"day", "clock", "utility", "creatures", "orders", "status", "outcome", "events"}


def test_a_journal_that_an_editor_has_saved_reads_the_same(tmp_path):
    text = read_text(os.path.join(FORMAT_1, "journal.jsonl"))
    edited = holding(tmp_path, "\ufeff" + text.replace("\n", "\r\n") + "\r\n")
    assert list(edited.read()) == list(JournalFile(FORMAT_1).read())


def test_any_damaged_line_is_named_and_once_it_is_marked_the_village_goes_on(tmp_path):
    lines = read_text(os.path.join(FORMAT_1, "journal.jsonl")).split("\n")
    whole = Memory(JournalFile(FORMAT_1).read())
    for index, line in enumerate(lines[:-1]):
        journal = holding(tmp_path, "\n".join(lines[:index] + [line[:20]] + lines[index + 1 :]))
        for read in [remember] + [lambda it: it.of_day(1)] * bool(index):  # A day is found past the header.
            with pytest.raises(BadInput, match="line %d is damaged: it is not JSON. .* write #lost" % (index + 1)):
                read(journal)
        journal = holding(tmp_path, "\n".join(lines[:index] + ["#lost" + line[:20], "more of it"] + lines[index + 1 :]))
        days = remember(journal).recent
        assert [it.number for it in days] == [1, 2, 3] and sum(it.is_damaged for it in days) <= 1
        for day, original in zip(days, whole.recent):
            assert journal.days(day.number, day.number)[0].outcome == day.outcome
            assert day.is_damaged or (day.results, day.end) == (original.results, original.end)
            assert day.verbs() <= original.verbs()


def test_a_day_whose_rejection_may_be_lost_does_not_wait_again(tmp_path):
    waiting = HEADER + DAWN + '{"day":1,"description":"","orders":[],"type":"intent","waits":true}\n'
    assert remember(holding(tmp_path, waiting)).recent[0].is_waiting
    day = remember(holding(tmp_path, waiting + "#lost\n")).recent[0]
    assert not day.is_waiting and "is lost" in day.error


def test_a_reason_is_stored_only_if_its_sentence_does_not_give_it():
    assert "reason" not in encode(records.End("skipped", "An admin rejected it.", REJECTED))
    assert decode(records.End, encode(records.End("skipped", "No.", REJECTED))).reason == REJECTED


def test_a_record_with_no_day_to_belong_to_is_named():
    with pytest.raises(BadInput, match="Line 2 of the journal"):
        Memory([records.Plan("Heal.", day=3)])


def test_a_stored_journal_of_format_1_still_opens():
    memory = Memory(JournalFile(FORMAT_1).read())
    assert [(day.outcome, day.utility, day.is_undone) for day in memory.recent] == [
        ("acted", 10.5, False),
        ("failed", 12.5, False),
        ("acted", 12.5, True),
    ]
    assert describe_result(memory.recent[0]) == "changed 36 blocks; summoned 2 cows."
    assert [build.kind for build in memory.state.creations().builds] == ["pen"]


def test_any_day_is_found_without_reading_those_before_it(tmp_path):
    journal, dawns = JournalFile("%s" % tmp_path), typed({"type": "dawn", "day": day} for day in range(1, 13))
    for dawn in dawns:
        journal.append(dawn)
        for _ in range(dawn.day % 4):
            journal.append(records.Plan("dawn" if dawn.day % 2 else "x" * 900 * dawn.day, day=dawn.day))
    journal.append(records.Undone(day=1))
    everything = list(journal.read())
    for dawn in dawns:
        assert list(journal.read(from_day=dawn.day)) == everything[everything.index(dawn) :]
    assert list(journal.read(from_day=13)) == []
    assert [type(record) for record in journal.of_day(1)] == [records.Dawn, records.Plan, records.Undone]


def test_a_long_torn_line_is_set_aside_and_a_newer_journal_is_never_added_to(tmp_path):
    journal = holding(tmp_path, HEADER + "x" * 200000)
    journal.append(records.Approval(day=1))
    assert read_text(journal.path) == HEADER + APPROVAL
    newer = '{"format":2,"type":"header"}\n{"ty'
    with pytest.raises(BadInput, match="has format 2"):
        holding(tmp_path, newer).append(records.Approval(day=1))
    assert read_text(journal.path) == newer


def test_a_checkpoint_is_written_and_read(tmp_path):
    journal = StoredJournal("%s" % tmp_path)
    for days_before in range(0, 12, 3):
        for record in JournalFile(FORMAT_1).read():
            journal.record(attr.evolve(record, day=record.day + days_before))
    write(tmp_path, "journal.jsonl", read_text(journal.file.path).replace('"type":"plan"}', '"type":"plan"!', 1))
    memory, again = journal.memory, remember(journal.file)
    assert (again.day_count, again.earlier) == (12, memory.earlier)
    assert vars(again.state) == vars(memory.state)
    assert list(map(vars, again.recent)) == list(map(vars, memory.recent))


def test_a_journal_that_stores_nothing_leaves_the_memory_as_it_was():
    memory = Memory(JournalFile(FORMAT_1).read())
    imagined = Journal(memory)
    imagined.record(*typed([{"type": "dawn", "day": 4, "allowance": 5}]))
    assert (imagined.today.number, imagined.memory.state.balance) == (4, 5)
    assert (memory.day_count, memory.state.balance, memory.recent[-1].is_over) == (3, 0, False)
