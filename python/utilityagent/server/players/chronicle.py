"""A village's story as a book, from its journal. The latest day comes first, since a book opens at its first page."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import List

import attr

from utilityagent.journal import records
from utilityagent.journal.days import Day, read_days
from utilityagent.journal.file import JournalFile
from utilityagent.messages.book import MOST_PAGES, with_entry, wrapped
from utilityagent.messages.colors import button, colored
from utilityagent.messages.phrases import headcount
from utilityagent.messages.tidings import births_and_deaths, done_orders, title_of, what_it_did

DAYS_IN_A_BOOK = 30

_TITLE, _DATE, _NOTE, _BUTTON = "4", "1", "8", "2"
"""Dark red, blue, gray and green. The chat's colors cannot be read on paper."""
_SECOND_THOUGHTS = '"type": ?"(undone|rollback)"'


@attr.s(frozen=True)
class Entry(object):
    """One day, or several in a row on which nothing happened."""

    first_day = attr.ib()  # type: int
    date = attr.ib()  # type: str
    text = attr.ib()  # type: str


def days_until(journal, last):
    # type: (JournalFile, int) -> List[Day]
    """Of the lines after the last of them, only those that take a day back are parsed."""
    first = max(1, last - DAYS_IN_A_BOOK + 1)
    span = itertools.takewhile(lambda it: it.day <= last, journal.read(first))
    found = [it for it in span if it.day >= first]
    later = journal.read(first, _SECOND_THOUGHTS)
    found += [it for it in later if isinstance(it, (records.Undone, records.Rollback)) and first <= it.day <= last]
    return read_days(found)


def entries(days):
    # type: (List[Day]) -> List[Entry]
    found = []
    for is_quiet, group in itertools.groupby(reversed(days), _is_quiet):
        run = list(group)
        if is_quiet and len(run) > 1:
            found.append(Entry(run[-1].number, "Days %d-%d" % (run[-1].number, run[0].number), "Nothing was changed."))
        else:
            found += [Entry(day.number, "Day %d" % day.number, _story(day)) for day in run]
    return found


def book(name, days, may_ask):
    # type: (str, List[Day], bool) -> List[List[str]]
    """Its pages, as lines. The last leads to the book before it."""
    cover = [colored(_TITLE, it) for it in wrapped("The Chronicle of " + title_of(name))]
    counted_days = [day for day in days if day.creatures]
    for day in counted_days[-1:]:
        cover += [""] + wrapped("On day %d it was home to %s." % (day.number, headcount(day.creatures, 3)))
    hint = [colored(_NOTE, it) for it in wrapped("To leave the agent a wish, type /ua ask")]
    front = with_entry([], cover + ([""] + hint if may_ask else []))
    pages, first_day = [], days[-1].number + 1  # type: List[List[str]], int
    for entry in entries(days):
        longer = with_entry(pages, [colored(_DATE, entry.date)] + wrapped(entry.text))
        if len(front) + len(longer) >= MOST_PAGES:
            break
        pages, first_day = longer, entry.first_day
    if first_day > 1:
        pages = with_entry(pages, [button(_BUTTON, "Earlier days", "chronicle day %d %s" % (first_day - 1, name))])
    return front + pages


def _is_quiet(day):
    # type: (Day) -> bool
    return bool(day.end) and not (done_orders(day) or births_and_deaths(day) or day.is_damaged)


def _story(day):
    # type: (Day) -> str
    deed = "The agent's plan waits for an admin." if day.is_waiting else what_it_did(day)
    is_at_work = not (day.end or day.is_over or day.is_waiting)
    return ("%s %s" % (births_and_deaths(day), "The day is not finished." if is_at_work else deed)).strip()
