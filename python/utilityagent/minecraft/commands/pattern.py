"""The shape of the commands that the guard can pass, as a pattern to which a model's server can hold its reply.

It uses only what llama.cpp can turn into a grammar: anchors, plain groups, classes and counts. It lists no ids: a model
that is forced from an invented id to a real one does what nobody planned, which is worse than a refusal.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.minecraft.heightmaps import HEIGHTMAPS

QUOTE_OR_BACKSLASH = r'["\\]'
"""The only way that either can be written, so that it can be exchanged for their escaped forms."""

_TEXT = r'([^"\\\n]|%s)+' % QUOTE_OR_BACKSLASH
_NBT = r"\{(%s)?\}" % _TEXT
_ID = "[a-z][a-z0-9_:.]+"
_PARTS = {
    "rest": " " + _TEXT,
    "nbt": " " + _NBT,
    "id": " " + _ID,
    "axis": "( ([~^]|[~^]?-?[0-9.]+))",
    "block": r" #?%s(\[[a-z0-9_=, ]*\])?(%s)?" % (_ID, _NBT),
    # A bracket that closes a list in the selector's NBT is followed by a comma or a brace.
    "who": r' @[aenprs](\[([^\]"\\\n]|%s|\][,}])*\])?' % QUOTE_OR_BACKSLASH,
    "heightmap": " (%s)" % "|".join(sorted(HEIGHTMAPS)),
}
_CLAUSES = [
    "(as|at|positioned as|if entity|unless entity)<who>",
    "positioned(<axis>{3}| over<heightmap>)",
    "(if|unless) block(<axis>{3}<block>|s<axis>{9} (all|masked))",
    "align [xyz]{1,3}",
]
_COMMANDS = [
    "(fill<axis>{6}|setblock<axis>{3})<block>( (destroy|hollow|keep|outline|replace(<block>)?))?",
    "clone<axis>{9}( (replace|masked|filtered<block>)( force| move| normal)?)?",
    "summon<id>(<axis>{3}(<nbt>)?)?",
    "effect (give<who><id>( ([0-9]+|infinite)( [0-9]+( true| false)?)?)?|clear(<who>(<id>)?)?)",
    "kill(<who>)?",
    "(tp|teleport)(<who>)?(<who>|<axis>{3}(<axis>{2}| facing<rest>)?)",
    "(damage|attribute|item replace entity)<who><rest>",
    "data merge entity<who><nbt>",
    "item replace block<axis>{3}<rest>",
    "place feature<id>(<axis>{3})?",
    "(particle|playsound|say)<rest>",
]


def _spelled_out(template):
    # type: (str) -> str
    for name in sorted(_PARTS):
        template = template.replace("<%s>" % name, _PARTS[name])
    return template


PATTERN = _spelled_out("^/?(execute( (%s))* run )*(%s)$" % ("|".join(_CLAUSES), "|".join(_COMMANDS)))
