"""Reads a whole line: the verb, and any `execute` in front of it. It takes linear time."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List

import attr

from utilityagent.minecraft.commands import arguments
from utilityagent.minecraft.commands.parts import Command, Selector
from utilityagent.minecraft.commands.reader import Reader
from utilityagent.minecraft.commands.selectors import is_single, targets
from utilityagent.minecraft.commands.verbs import VERBS, Line
from utilityagent.minecraft.heightmaps import HEIGHTMAPS
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Invalid, Refusal
from utilityagent.util.text import lowered, plain

LONGEST = 32 * 1024

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\xa7\u2028\u2029]")
_SINGLE_TARGET_VERBS = ("attribute", "damage", "data")
_CLAUSES = ("align", "as", "at", "positioned", "if", "unless")
_OTHER_CLAUSES = frozenset(["anchored", "facing", "in", "on", "rotated", "store", "summon"])
_OTHER_VERBS = frozenset(
    """advancement ban ban-ip banlist bossbar clear datapack debug defaultgamemode deop dialog difficulty
    enchant experience fillbiome forceload function gamemode gamerule give help jfr kick list locate loot me
    msg op pardon pardon-ip perf publish random recipe reload restart return ride rotate save-all save-off
    save-on schedule scoreboard seed setidletimeout setworldspawn spawnpoint spectate spreadplayers stop
    stopsound tag team teammsg tell tellraw test tick time title tm transfer trigger version w waypoint
    weather whitelist worldborder xp""".split()
)


@attr.s(frozen=True)
class Parsed(object):
    """A command, how often to repeat it, and what was mended."""

    command = attr.ib()  # type: Command
    copies = attr.ib()  # type: int
    """More than one only where a count after `summon` was mended."""
    mends = attr.ib()  # type: List[str]


def parse(text, ids):
    # type: (str, Ids) -> Parsed
    """Raises `Invalid` for what the game rejects, and `Refusal` for syntax that is never allowed."""
    if len(text) > LONGEST or len(text.encode("utf-8", "replace")) > LONGEST:
        raise Refusal("It is over the limit of 32 kB for one command.")
    line = text.strip(" \t\r\n")
    reader = Reader(line.strip("` "), ids)
    if reader.text != line:
        reader.mend("removed backticks")
    if _CONTROL.search(line):
        raise Invalid("A command is one line, with no control or formatting characters.")
    reader.take("/")
    clauses = []  # type: List[Command]
    verb = _verb(reader)
    depth = 0
    while verb == "execute":
        verb = _read_clauses(reader, clauses)
        depth += 1
        reader.check_depth(depth)
    arguments_line = Line(reader, verb)
    VERBS[verb](arguments_line)
    reader.finish()
    command = arguments_line.command()
    if verb in _SINGLE_TARGET_VERBS and not is_single(command.get("targets")):
        reader.mend("%s takes one entity, so it runs for each" % verb)
        clauses.append(Command("as", (("targets", command.get("targets")),)))
        reader.check_depth(len(clauses))
        command = command.having(targets=Selector("@s"))
    return Parsed(attr.evolve(command, clauses=tuple(clauses)), arguments_line.copies, reader.mends)


def _verb(reader):
    # type: (Reader) -> str
    word = reader.word()
    name = re.sub("^minecraft:", "", lowered(word))
    name = "tp" if name == "teleport" else name
    if name in VERBS or name == "execute":
        if word != lowered(word):
            reader.mend("ids and keywords are in lower case")
        return name
    allowed = "Use only: %s, execute." % ", ".join(sorted(VERBS))
    if name in _OTHER_VERBS or name.startswith(("bukkit:", "paper:", "spigot:")):
        raise Refusal("The %s command is not allowed. %s" % (plain(name, 30), allowed))
    raise Invalid("There is no command called '%s'. %s" % (plain(word, 30), allowed))


def _read_clauses(reader, clauses):
    # type: (Reader, List[Command]) -> str
    """Returns the verb that they lead to."""
    while True:
        reader.next_argument("run and a command")
        start = reader.position
        word = reader.word()
        if word in _OTHER_CLAUSES:
            raise Refusal("execute may use only %s, and not %s." % (", ".join(_CLAUSES), word))
        if word == "run":
            reader.next_argument("a command")
            if reader.take("/"):
                reader.mend("no slash goes after run")
            return _verb(reader)
        if word in VERBS and clauses:
            reader.mend("execute needs run before its command")
            return word
        if word not in _CLAUSES:
            reader.position = start
            raise reader.error("%s or run" % ", ".join(_CLAUSES))
        clauses.append(_clause(Line(reader, word)))
        reader.check_depth(len(clauses))


def _clause(line):
    # type: (Line) -> Command
    test = line.reader.upcoming()
    if line.verb in ("as", "at"):
        line.take("targets", targets)
    elif line.verb == "positioned" and test == "as":
        line.take("as_word", arguments.one_of("as"))
        line.take("targets", targets)
    elif line.verb == "positioned" and test == "over":
        line.take("over_word", arguments.one_of("over"))
        line.take("heightmap", arguments.one_of(*sorted(HEIGHTMAPS)))
    elif line.verb == "positioned":
        line.take("at", arguments.point)
    elif line.verb == "align":
        line.take("axes", arguments.axes)
    elif test not in ("block", "blocks", "entity"):
        raise Refusal(
            "execute %s %s is not allowed. It can test a block, blocks or an entity." % (line.verb, plain(test, 20))
        )
    elif line.take("test", arguments.one_of(test)) == "entity":
        line.take("targets", targets)
    elif test == "block":
        line.take("start", arguments.block_position)
        line.take("filter", arguments.block_filter)
    else:
        for name in ("source_start", "source_end", "corner"):
            line.take(name, arguments.block_position)
        line.take("mask", arguments.one_of("all", "masked"))
    return line.command()
