"""Crashes, a full disk and a world that went back to its last save."""

import copy
import errno
import json
import os
import time

import pytest
from lab_support import console, snapshot

from utilityagent.agent.recovery import recover
from utilityagent.agent.undo import days_to_undo, undo
from utilityagent.journal import jsonl as journal
from utilityagent.journal.memory import Memory
from utilityagent.journal.reasons import CUT_SHORT
from utilityagent.util import files
from utilityagent.util.errors import BadInput, NoRoom

SMALL = ("village.radius=16", "village.height=8")
WORK = ("fill ~3 ~ ~3 ~5 ~1 ~5 glass", "summon cow ~-4 ~ ~", "setblock ~6 ~ ~-6 chest", "kill @e[type=pig]")
WORK += ("tp @e[type=sheep] ~-8 ~ ~-8",)


class Crash(BaseException):
    pass


def farm(scripted, *overrides):
    village = scripted(*SMALL, "guard.allow-harm=true", *overrides)
    x, y, z = village.box.center
    console(village.world, f"summon pig {x + 8} {y} {z + 8}")
    console(village.world, f"summon sheep {x + 8} {y} {z - 3}")
    return village


def die_at(monkeypatch, nth, when):
    """At the nth write to a journal or an undo file, before it, halfway through it, or after it."""
    writes, write = [], journal.write_durably

    def dying(path, text, mode):
        writes.append(text)
        if len(writes) != nth:
            return write(path, text, mode)
        write(path, text[: {"before": 0, "during": len(text) // 2, "after": len(text)}[when]], mode)
        raise Crash

    monkeypatch.setattr(journal, "write_durably", dying)
    return writes


@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_a_crash_at_any_write_doubles_no_day_and_leaves_undo_whole(scripted, monkeypatch, when):
    whole = farm(scripted)
    writes = die_at(monkeypatch, 0, when)
    assert {it.status for it in whole.do(*WORK).results} == {"done"}
    found_in_the_world = 0
    for nth in range(3, len(writes) + 1):
        monkeypatch.undo()
        village = farm(scripted)
        before = snapshot(village.world, village.box)
        die_at(monkeypatch, nth, when)
        with pytest.raises(Crash):
            village.do(*WORK)
        village.restart()
        told, day = recover(village.village), village.village.today
        has_changed = snapshot(village.world, village.box) != before
        assert (day.number, day.outcome == "acted") == (1, has_changed)
        assert bool(told) == (day.reason == CUT_SHORT) and ("undo day 1" in "".join(told)) == bool(told and has_changed)
        assert recover(village.village) == []
        found_in_the_world += any("answer was lost" in it.message for it in day.results)
        if has_changed:
            undo(village.village, 1)
        assert snapshot(village.world, village.box) == before, nth
    assert found_in_the_world >= (1 if when == "after" else len(WORK))


def test_an_undo_that_a_crash_cut_short_carries_on(scripted, monkeypatch):
    for nth in range(1, 2 * len(WORK) + 1):
        village = farm(scripted)
        before = snapshot(village.world, village.box)
        village.do(*WORK)
        die_at(monkeypatch, nth, "after")
        with pytest.raises(Crash):
            undo(village.village, 1)
        monkeypatch.undo()
        village.restart()
        assert recover(village.village) == []
        undo(village.village, 1)
        assert snapshot(village.world, village.box) == before, nth


def test_with_the_disk_nearly_full_nothing_is_dispatched(scripted, monkeypatch):
    village = farm(scripted)
    before = snapshot(village.world, village.box)
    free = iter([15 << 20, 16 << 20, 1 << 20])
    monkeypatch.setattr(files, "_free_bytes", lambda folder: next(free))
    with pytest.raises(NoRoom, match="No day was begun"):
        village.do(*WORK)
    assert village.village.memory.day_count == 0
    day = village.do(*WORK)
    assert (day.outcome, day.results) == ("failed", []) and "disk has under 8 MB free" in day.error
    assert snapshot(village.world, village.box) == before


def test_a_disk_that_fills_in_the_middle_of_a_step_stops_the_day_and_loses_nothing(scripted, monkeypatch):
    village = farm(scripted)
    before, write = snapshot(village.world, village.box), journal.write_durably

    def full_once_there_is_a_cow(path, text, mode):
        if village.world.mobs.keys() - before[2].keys():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        write(path, text, mode)

    monkeypatch.setattr(journal, "write_durably", full_once_there_is_a_cow)
    with pytest.raises(OSError, match="No space"):
        village.do(*WORK)
    assert village.mobs("pig")
    monkeypatch.undo()
    undo(village.village, 1)
    assert snapshot(village.world, village.box) == before


def test_a_world_whose_clock_is_behind_the_journal_is_noticed_once_and_the_agent_is_told(scripted):
    village = farm(scripted)
    village.do("setblock ~2 ~ ~2 stone")
    saved = copy.deepcopy(village.world.chunks), 5000
    for game_time in (24000, 48000):
        village.world.game_time = game_time
        village.do(f"setblock ~{game_time // 8000} ~ ~4 glass")
    village.world.chunks, village.world.game_time = saved
    village.world.revision += 1
    village.restart()
    [told] = recover(village.village)
    assert "2150 s behind" in told and "days 2 to 3 is no longer all in the world" in told
    village.restart()
    assert recover(village.village) == []
    assert [day.is_rolled_back for day in village.village.memory.recent] == [False, True, True]
    village.do("say hello")
    assert "went back to an earlier save, and lost this" in village.model.prompts[-2]


@pytest.mark.parametrize("command", WORK[:2])
def test_work_that_was_lost_is_noticed_though_the_clock_has_caught_up(scripted, command):
    village = farm(scripted)
    saved = copy.deepcopy((village.world.chunks, village.world.mobs))
    village.do(command)
    village.world.game_time += 300
    village.restart()
    assert recover(village.village) == []
    village.world.chunks, village.world.mobs = saved
    village.world.revision += 1
    village.restart()
    assert "day 1 is no longer all in the world" in recover(village.village)[0]


def test_undo_data_is_deleted_after_its_time_and_says_so(scripted):
    village = farm(scripted, "undo.keep-real-days=7")
    for age in (7.1, 6.9):
        village.do(f"setblock ~{int(age)} ~ ~2 stone")
    for day, age in ((1, 7.1), (2, 6.9)):
        os.utime(village.folder / f"undo/day-{day:06}.jsonl", (time.time() - age * 86400,) * 2)
    village.do("setblock ~3 ~ ~2 stone")
    assert days_to_undo(village.village) == [3, 2]
    assert sorted(it.name for it in (village.folder / "undo").iterdir()) == [
        "day-000002.jsonl",
        "day-000003.jsonl",
    ]
    with pytest.raises(BadInput, match=r"Day 1 is too old.*undo\.keep-real-days"):
        undo(village.village, 1)


def laid_open(it):
    if isinstance(it, dict):
        return {key: laid_open(value) for key, value in it.items()}
    if isinstance(it, list | tuple):
        return [laid_open(value) for value in it]
    return laid_open(vars(it)) if hasattr(it, "__dict__") else it


def test_a_checkpoint_gives_the_memory_that_the_whole_journal_does_and_spares_reading_it(scripted):
    village = farm(scripted, "costs.enabled=true")
    for number in range(1, 15):
        village.do(*({2: [{"action": "build_pen"}], 8: WORK[1:2]}.get(number) or [f"setblock ~{number} ~ ~9 glass"]))
        if number in (9, 12):
            undo(village.village, number - 6)
        village.restart()
        assert laid_open(village.village.memory) == laid_open(Memory(village.village.journal.file.read()))
    whole, path = laid_open(village.village.memory), village.folder / "journal.jsonl"
    text = path.read_bytes()
    path.write_bytes(text.replace(b'"type":"plan"}', b'"type":"plan"!', 1))
    village.restart()
    assert laid_open(village.village.memory) == whole
    path.write_bytes(text)
    saved = json.loads((village.folder / "checkpoint.json").read_text())
    for other in ({}, saved | {"dawn": {}, "holdings": saved["holdings"] | {"balance": 0}}, saved | {"format": 2}):
        (village.folder / "checkpoint.json").write_text(json.dumps(other))
        village.restart()
        assert laid_open(village.village.memory) == whole
    (village.folder / "checkpoint.json").write_text(json.dumps(saved))
    path.write_bytes(newer := text.replace(b'"format":1', b'"format":2', 1))
    with pytest.raises(BadInput, match="has format 2"):
        village.restart()
    assert path.read_bytes() == newer
