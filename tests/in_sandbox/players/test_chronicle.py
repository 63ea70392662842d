"""The book, and the sentences about a day that it shares with the line at dawn."""

import random
import re

import pytest
from lab_support import Scripted, console

from utilityagent.agent.undo import undo
from utilityagent.journal.file import JournalFile
from utilityagent.messages.book import MOST_PAGES, PAGE_LINES, PAGE_PIXELS, pixels, wrapped
from utilityagent.messages.colors import for_chat
from utilityagent.messages.reports import plan_line, proposal_lines
from utilityagent.messages.tidings import what_it_did
from utilityagent.server.players import chronicle
from utilityagent.server.players.chronicle import Entry, book, days_until, entries


@pytest.fixture
def village(tmp_path):
    made = Scripted(tmp_path, "village.radius=16", "village.height=4")
    with made.model:
        yield made


def test_the_story_is_what_happened_in_words_that_are_not_the_models(village, monkeypatch):
    village.do("setblock 5 64 5 stone", "say rude words", "setblock 6 64 5 lava")
    village.do({"action": "wait"})
    village.do({"action": "rude_words"})
    console(village.world, "damage @e[type=cow,limit=1] 99 minecraft:lava")
    village.do({"action": "summon", "creature": "pig", "count": 2})
    village.do({"action": "wait"})
    undo(village.village, 1)
    journal, first = JournalFile(str(village.folder)), "The agent chose to place 1 block of stone."
    first += " Not all of its plan was carried out. An admin later undid this."
    last, death, quiet, undone = entries(days_until(journal, 5))
    assert last == Entry(5, "Day 5", "The agent found nothing worth doing, and let the village be.")
    assert death.text.startswith("Since the last dawn: 1 cow killed by lava. The agent chose to summon 2 pigs")
    assert (quiet, undone) == (Entry(2, "Days 2-3", "Nothing was changed."), Entry(1, "Day 1", first))

    monkeypatch.setattr(chronicle, "DAYS_IN_A_BOOK", 3)
    pages = book("world_-3_40", days_until(journal, 5), may_ask=False)
    assert " ".join(pages[0]).startswith("The Chronicle of the village  On day 5 it was home to")
    assert for_chat(pages[-1][-1]) == "§>/utilityagent chronicle day 2 world_-3_40§2[Earlier days]§r"
    assert entries(days_until(journal, 2))[-1] == undone
    assert "Earlier" not in str(book("north", days_until(journal, 2), may_ask=True))


def test_a_book_of_long_entries_ends_at_the_games_limit_and_leads_on_from_there(village, monkeypatch):
    village.do({"action": "wait"})
    long_ones = [Entry(day, f"Day {day}", "井" * 900) for day in range(30, 0, -1)]
    monkeypatch.setattr(chronicle, "entries", lambda days: long_ones)
    pages = book("W" * 40, village.village.memory.recent, may_ask=True)
    assert MOST_PAGES - 6 < len(pages) <= MOST_PAGES and max(map(len, pages)) == PAGE_LINES
    oldest = [line for page in pages for line in page if line.startswith("Day ")][-1]
    assert f"chronicle day {int(oldest.split()[1]) - 1} " in for_chat(pages[-1][-1])


def test_wrapping_loses_nothing_and_never_overflows():
    chance = random.Random(1)
    for _ in range(300):
        words = ["".join(chance.choices("Wil.@é井", k=chance.randint(1, 30))) for _ in range(chance.randint(1, 12))]
        lines = wrapped(" ".join(words))
        assert "".join(lines).replace(" ", "") == "".join(words)
        assert all(0 < pixels(line) <= PAGE_PIXELS for line in lines)
    assert wrapped("W" * 19 + " " + "W" * 20) == ["W" * 19, "W" * 19, "W"]


def test_no_line_looks_like_code(village):
    village.change({"agent.planner": "rules"})
    scripted = village.day()
    village.change({"agent.planner": "model"})
    reply = '{"description": "", "actions": [{"action": "light_up", "area": "nowhere"}, {"action": "build_farm"}]}'
    planned = village.day(reply, plan="I will call build_farm() and light_up(area: north).")
    lines = [it for day in (scripted, planned) for it in [plan_line(day), what_it_did(day), *proposal_lines(day)]]
    assert [line for line in lines if re.search(r"\w\(|_", line)] == []
    assert " ".join(proposal_lines(scripted)).count("to keep zombies out") == 1
    assert re.search("chose to build a .*wall.*, to keep zombies out", what_it_did(scripted))
