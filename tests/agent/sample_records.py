"""Journal lines in which a test gives only the fields that it cares about."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.journal.records import BY_TYPE
from utilityagent.util.codec import decode, encode

_READING = {"utility": 0, "center": [0, 64, 0], "creatures": [], "hazards": [], "changes": None}
_READING.update(beds=0, unknown_chunks=0)
_RESULT = {"order": 0, "text": "", "status": "done", "message": ""}
_USUAL = {
    "dawn": {"cause": "dawn", "time": "", "clock": {}, "box": [-8, 60, -8, 8, 68, 8], "settings": {}, "about": {}},
    "observation": _READING,
    "final": _READING,
    "watch": {"samples": [], "events": [], "touched": {}},
    "call": {"stage": "plan", "prompt": "", "seconds": 0},
    "decision": {"drafts": 1},
    "result": _RESULT,
    "visit": _RESULT,
    "restored": {"step": 1},
}
_CREATURE = {"kind": "villager", "position": [0, 64, 0], "health": 20, "max_health": 20, "marks": [], "effects": {}}
_CREATURE.update(hostile=False, baby=False)
_MEASURES = dict.fromkeys("deaths removed summoned gain summoned_share crowded confined bedless".split(), 0)
_MEASURES.update(frameworks={}, penned={}, health=None, removed_health=None)
_PARTS = dict.fromkeys(["creatures", "appeared", "removed", "moved", "altered"], _CREATURE)
_PARTS.update(
    clock={"full_time": 0, "game_time": 0},
    measures=_MEASURES,
    flags={"evidence": ""},
    samples={"game_time": 0},
    orders={"commands": [], "refusal": None, "remarks": [], "build": None, "forecast": {}, "extent": None},
)


def completed(line):
    whole = dict(dict(_USUAL.get(line["type"], {}), day=1), **encode(line))
    for key in set(whole) & set(_PARTS):
        given = whole[key]
        whole[key] = (
            dict(_PARTS[key], **given) if isinstance(given, dict) else [dict(_PARTS[key], **it) for it in given]
        )
    return whole


def typed(lines):
    return [decode(BY_TYPE[it["type"]], completed(it)) for it in lines]
