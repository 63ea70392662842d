"""Answers `why`: which day, and which plan, last changed a block."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.agent.village import Village
from utilityagent.journal import records
from utilityagent.messages.orders import in_plain_words
from utilityagent.messages.reports import plan_line
from utilityagent.minecraft.blocks import block_id
from utilityagent.util.geometry import Position
from utilityagent.util.text import triple


def explain(village, position):
    # type: (Village, Position) -> List[str]
    results = (it for it in village.journal.file.read(having='"blocks"') if isinstance(it, records.Result))
    last = None
    for record in results:
        for box, old, new in record.blocks:
            if block_id(old) != block_id(new) and box.contains(position):
                last = record, old, new
    if last is None:
        return ["The agent has never changed the block at %s." % triple(position)]
    record, old, new = last
    day = village.journal.file.days(record.day, record.day)[0]
    now = village.look().block(position)
    since = " That day was undone." if day.is_undone else ""
    since += " It is now %s." % block_id(now) if block_id(now) != block_id(new) else ""
    return [
        "Day %d changed %s from %s to %s.%s" % (day.number, triple(position), block_id(old), block_id(new), since),
        plan_line(day),
        "Order: %s" % in_plain_words(day.orders[record.order]),
    ]
