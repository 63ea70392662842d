"""The arguments of each verb that the guard can judge."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Any, Callable, List, Optional, Pattern, Tuple

from utilityagent.minecraft.commands import arguments, snbt
from utilityagent.minecraft.commands.arguments import block_position, bounded, decimal, identifier, one_of, point
from utilityagent.minecraft.commands.parts import Command, Coordinates, Selector
from utilityagent.minecraft.commands.reader import Reader
from utilityagent.minecraft.commands.selectors import one_target, targets
from utilityagent.minecraft.features import features_in
from utilityagent.minecraft.ids import DAMAGE_TYPES
from utilityagent.util.errors import Invalid, Refusal
from utilityagent.util.text import lowered, number, plain

HERE = Coordinates(("~", "~", "~"), (0.0, 0.0, 0.0), False)
MOST_COPIES = 64

_COUNT = re.compile(" +x?[0-9]{1,6}(?: *(?:; *)?\\Z| +(?=[{]))")
_LEADING_COUNT = re.compile(" [0-9]{1,6}(?=(?: [~^][0-9.-]{0,20}){3}(?: |\\Z))")
_SLOT = re.compile(
    "(?:container[.](?:[1-4]?[0-9]|5[0-3])|villager[.][0-7]|mob[.]inventory[.][0-7]|armor[.](?:head|chest|legs|feet|body)"
    "|weapon(?:[.](?:mainhand|offhand))?|contents)(?= )"
)
_PARTICLE_OPTIONS = frozenset(
    """block block_crumble block_marker dust dust_color_transition dust_pillar entity_effect falling_dust item
    sculk_charge shriek trail vibration""".split()
)
_SOUND_SOURCES = ["master", "music", "record", "weather", "block", "hostile", "neutral", "player", "ambient", "voice"]


class Line(object):
    """Collects one command's arguments as they are read."""

    def __init__(self, reader, verb):
        # type: (Reader, str) -> None
        self.reader = reader
        self.verb = verb
        self.copies = 1
        self.arguments = []  # type: List[Tuple[str, Any]]

    def add(self, name, value):
        # type: (str, Any) -> None
        self.arguments.append((name, value))

    def take(self, name, read):
        # type: (str, Callable[[Reader], Any]) -> Any
        self.reader.next_argument("the %s of %s" % (name.replace("_", " "), self.verb))
        value = read(self.reader)
        self.add(name, value)
        return value

    def maybe(self, name, read):
        # type: (str, Callable[[Reader], Any]) -> Any
        return self.take(name, read) if self.reader.has_more() else None

    def then(self, *optional):
        # type: (Tuple[str, Callable[[Reader], Any]]) -> None
        for name, read in optional:
            self.maybe(name, read)

    def targets_or_sender(self):
        # type: () -> None
        if not self.maybe("targets", targets):
            self.add("targets", Selector("@s"))

    def command(self):
        # type: () -> Command
        return Command(self.verb, tuple(self.arguments))


def _mode(line, *modes):
    # type: (Line, str) -> Optional[str]
    if line.reader.take(" strict"):
        line.reader.mend("dropped strict, which 1.21.4 lacks")
        return None
    mode = line.maybe("mode", one_of(*modes))  # type: Optional[str]
    return mode


def fill(line):
    # type: (Line) -> None
    line.take("start", block_position)
    line.take("end", block_position)
    line.take("block", arguments.block)
    if _mode(line, "destroy", "hollow", "keep", "outline", "replace") == "replace":
        line.maybe("filter", arguments.block_filter)


def setblock(line):
    # type: (Line) -> None
    position = line.take("start", block_position)
    line.take("block", arguments.block)
    if _mode(line, "destroy", "keep", "replace") == "replace" and line.maybe("filter", arguments.block_filter):
        line.reader.mend("only fill takes a filter")
        line.verb = "fill"
        line.arguments.insert(1, ("end", position))


def clone(line):
    # type: (Line) -> None
    for name in ("source_start", "source_end", "corner"):
        if line.reader.upcoming() in ("from", "to"):
            raise Refusal("clone may not name a dimension.")
        line.take(name, block_position)
    if line.maybe("mask", one_of("replace", "masked", "filtered")) == "filtered":
        line.take("filter", arguments.block_filter)
    line.maybe("mode", one_of("force", "move", "normal"))


def _count(line, pattern):
    # type: (Line, Pattern[str]) -> None
    written = line.reader.match(pattern)
    if written:
        line.reader.mend("summon takes no count, so it is repeated")
        line.reader.position -= len(written) - len(written.rstrip(" ;"))
        line.copies = int(written.strip(" x;"))
        if not 1 <= line.copies <= MOST_COPIES:
            raise Invalid("summon takes no count, and can be repeated from 1 to %d times." % MOST_COPIES)


def summon(line):
    # type: (Line) -> None
    reader = line.reader
    line.take("entity", identifier("entity", reader.ids.entities))
    _count(line, _COUNT)
    _count(line, _LEADING_COUNT)
    if reader.upcoming().startswith("{"):
        reader.mend("NBT needs a position before it")
        line.add("at", HERE)
    elif not line.maybe("at", point):
        line.add("at", HERE)
    _count(line, _COUNT)
    line.maybe("nbt", snbt.read_compound)
    _count(line, _COUNT)


def _duration(reader):
    # type: (Reader) -> Any
    return "infinite" if reader.take("infinite") else bounded(1, 1000000, True)(reader)


def effect(line):
    # type: (Line) -> None
    name = identifier("effect", line.reader.ids.effects)
    if line.reader.upcoming().startswith("@"):
        line.reader.mend("effect needs give")
        line.add("operation", "give")
    elif line.take("operation", one_of("give", "clear")) == "clear":
        line.targets_or_sender()
        line.maybe("effect", name)
        return
    line.take("targets", targets)
    line.take("effect", name)
    line.then(("seconds", _duration), ("amplifier", bounded(0, 255, True)), ("hidden", one_of("true", "false")))


def kill(line):
    # type: (Line) -> None
    line.targets_or_sender()


def _rotation(reader):
    # type: (Reader) -> str
    mark, value, _ = arguments.axis(reader)
    if mark == "^":
        raise Invalid("A rotation cannot use ^.")
    return mark + number(value)


def tp(line):
    # type: (Line) -> None
    reader = line.reader
    if arguments.sees_coordinates(reader) and len(reader.upcoming()) != 36:
        line.add("targets", Selector("@s"))
    else:
        start = reader.position
        line.take("targets", targets)
        if not reader.has_more():  # That was the destination, and it is the sender who moves.
            reader.position, line.arguments = start, [("targets", Selector("@s"))]
    if not arguments.sees_coordinates(reader) or len(reader.upcoming()) == 36:
        line.take("to_entity", one_target)
        return
    line.take("to", point)
    if reader.upcoming() != "facing":
        if line.maybe("yaw", _rotation):
            line.take("pitch", _rotation)
    elif line.take("facing", one_of("facing")) and reader.upcoming() == "entity":
        line.take("entity_word", one_of("entity"))
        line.take("facing_entity", one_target)
        line.maybe("anchor", one_of("eyes", "feet"))
    else:
        line.take("toward", point)


def damage(line):
    # type: (Line) -> None
    line.take("targets", targets)
    line.take("amount", bounded(0, 1e9))
    line.maybe("damage_type", identifier("damage type", DAMAGE_TYPES))
    source = line.maybe("source", one_of("at", "by"))
    if source == "at":
        line.take("toward", point)
    elif source == "by":
        line.take("attacker", one_target)
        if line.maybe("from_word", one_of("from")):
            line.take("cause", one_target)


def attribute(line):
    # type: (Line) -> None
    line.take("targets", targets)
    line.take("attribute", identifier("attribute", line.reader.ids.attributes))
    part = line.take("part", one_of("get", "base", "modifier"))
    operations = ("set", "reset", "get") if part == "base" else ("add", "remove", "value")
    operation = "get" if part == "get" else line.take("operation", one_of(*operations))
    if operation in ("get", "value"):
        raise Refusal("Reading an attribute changes nothing.")
    if part == "modifier":
        line.take("modifier", arguments.resource)
    if operation in ("set", "add"):
        line.take("value", decimal)
    if operation == "add":
        line.take("arithmetic", one_of("add_value", "add_multiplied_base", "add_multiplied_total"))


def _only(line, word, reason):
    # type: (Line, str, str) -> None
    if line.reader.has_more() and lowered(line.reader.upcoming()) != word:
        raise Refusal(reason)
    line.take(word + "_word", one_of(word))


def data(line):
    # type: (Line) -> None
    for word in ("merge", "entity"):
        _only(line, word, "Of the data commands, only `data merge entity` is allowed.")
    line.take("targets", targets)
    line.take("nbt", snbt.read_compound)


def _slot(reader):
    # type: (Reader) -> str
    slot = reader.match(_SLOT)
    if not slot:
        raise reader.error("a slot, such as container.0 or villager.0")
    renamed = not reader.ids.version.startswith("1.")
    old, new = ("villager.", "mob.inventory.") if renamed else ("mob.inventory.", "villager.")
    if slot.startswith(old):
        reader.mend("the slot is called %sN in %s" % (new, reader.ids.version))
    return slot.replace(old, new)


def item(line):
    # type: (Line) -> None
    reason = "Of the item commands, only `item replace ... with` is allowed."
    _only(line, "replace", reason)
    if line.take("holder", one_of("block", "entity")) == "block":
        line.take("start", block_position)
    else:
        line.take("targets", targets)
    line.take("slot", _slot)
    _only(line, "with", reason)
    stack = line.reader.ids.items[line.take("item", arguments.item).id]
    line.maybe("count", bounded(1, stack, True))


def _particle(reader):
    # type: (Reader) -> str
    name = identifier("particle", reader.ids.particles)(reader)
    if reader.peek() == "{":
        return name + snbt.write(snbt.read_compound(reader))
    if name in _PARTICLE_OPTIONS:
        raise Invalid("The particle %s needs its options in { }." % name)
    return name


def particle(line):
    # type: (Line) -> None
    line.take("particle", _particle)
    if not line.maybe("at", point):
        line.add("at", HERE)
    if line.reader.has_more():
        for name in ("spread_x", "spread_y", "spread_z"):
            line.take(name, decimal)
        line.take("speed", bounded(0, 1e9))
        line.take("count", bounded(0, 2**31 - 1, True))
    line.then(("mode", one_of("force", "normal")), ("audience", _audience))


def _audience(reader):
    # type: (Reader) -> Selector
    selector = targets(reader)
    if selector.base == "@e" and selector.kind != "player":
        raise Invalid("Only players can be an audience.")
    return selector


def playsound(line):
    # type: (Line) -> None
    line.take("sound", arguments.resource)
    line.then(("source", one_of(*_SOUND_SOURCES)), ("audience", _audience), ("at", point))
    line.then(("volume", bounded(0, 1e9)), ("pitch", bounded(0, 2)), ("least_volume", bounded(0, 1)))


def _message(reader):
    # type: (Reader) -> str
    text = reader.text[reader.position :]
    reader.position = len(reader.text)
    if len(text.encode("utf-16-le")) > 2 * 256:
        raise Invalid("A message can be at most 256 characters long.")
    # The game expands a selector in a message into the names of whoever it matches, anywhere.
    safe = plain(re.sub("@+(?=[aenprs])", "", text))
    if not safe:
        raise reader.error("a message")
    return safe


def say(line):
    # type: (Line) -> None
    line.take("message", _message)


def _feature(reader):
    # type: (Reader) -> str
    features = features_in(reader.ids)
    try:
        return identifier("feature", features)(reader)
    except Invalid:
        raise Refusal("The features that may be placed are: %s." % ", ".join(features))


def place(line):
    # type: (Line) -> None
    _only(line, "feature", "Of the place commands, only `place feature` is allowed.")
    line.take("feature", _feature)
    if not line.maybe("start", block_position):
        line.add("start", Coordinates(HERE.marks, HERE.values, True))


VERBS = {
    "%s" % read.__name__: read
    for read in (
        fill,
        setblock,
        clone,
        summon,
        effect,
        kill,
        tp,
        damage,
        attribute,
        data,
        item,
        particle,
        playsound,
        say,
        place,
    )
}
