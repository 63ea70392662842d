"""Readers for each type of argument but selectors and NBT."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from collections import OrderedDict
from typing import Callable, Dict, Iterable, Tuple

from utilityagent.minecraft.blocks import TAGS
from utilityagent.minecraft.commands import snbt
from utilityagent.minecraft.commands.parts import PLACES, Block, Coordinates, Item
from utilityagent.minecraft.commands.reader import NUMBER, Reader
from utilityagent.minecraft.commands.renames import COLORS, RENAMES
from utilityagent.util.errors import Invalid, Refusal
from utilityagent.util.text import lowered, number, plain, suggestion

_ID = re.compile("[A-Za-z0-9_:./-]*[A-Za-z0-9_]")
_NAME = re.compile("[A-Za-z0-9_]+")
_SIGNED = re.compile("[+\u2212\u2013\u2014]?" + NUMBER)
_AXIS_AHEAD = re.compile(" *(?:, *)?[~^0-9.+\u2212\u2013\u2014-]")
_AXES = re.compile("[xyz]+")
_SPACED_BRACKET = re.compile(" +[\\[{]")
_DATA_VALUE = re.compile(" [0-9]{1,2}(?= |\\Z)")
_RESOURCE = re.compile("(?:[a-z0-9_.-]+:)?[a-z0-9_./-]+(?= |\\Z)")


def decimal(reader, what="a number"):
    # type: (Reader, str) -> float
    text = reader.match(_SIGNED)
    if not text or (text[0] not in "-.0123456789" and text[1] == "-"):
        raise reader.error(what)
    if text[0] not in "-.0123456789":
        reader.mend("numbers take a plain minus sign, and no plus")
        text = ("" if text[0] == "+" else "-") + text[1:]
    return float(number(float(text), PLACES))


def bounded(least, most, whole=False):
    # type: (float, float, bool) -> Callable[[Reader], float]
    def read(reader):
        # type: (Reader) -> float
        start = reader.position
        value = decimal(reader)
        if not least <= value <= most or (whole and "." in reader.text[start : reader.position]):
            reader.position = start
            raise reader.error("a %snumber from %s to %s" % ("whole " if whole else "", number(least), number(most)))
        return value

    return read


def one_of(*words):
    # type: (str) -> Callable[[Reader], str]
    def read(reader):
        # type: (Reader) -> str
        start = reader.position
        word = _lowered(reader, reader.match(_NAME))
        if word not in words:
            reader.position = start
            raise reader.error(" or ".join(words))
        return word

    return read


def sees_coordinates(reader):
    # type: (Reader) -> bool
    return reader.sees(_AXIS_AHEAD)


def axis(reader):
    # type: (Reader) -> Tuple[str, float, bool]
    """The mark, the value, and whether it was written with a decimal point."""
    mark = "~" if reader.take("~") else "^" if reader.take("^") else ""
    start = reader.position
    value = 0.0 if mark and not reader.sees(_SIGNED) else decimal(reader, "a coordinate, such as ~3")
    return mark, value, "." in reader.text[start : reader.position]


def axes(reader):
    # type: (Reader) -> str
    word = reader.match(_AXES)
    if not word or len(set(word)) < len(word):
        reader.position -= len(word)
        raise reader.error("axes, such as xz")
    return word


def block_position(reader):
    # type: (Reader) -> Coordinates
    return _coordinates(reader, True)


def point(reader):
    # type: (Reader) -> Coordinates
    return _coordinates(reader, False)


def _coordinates(reader, of_block):
    # type: (Reader, bool) -> Coordinates
    marks, values = [], []
    for name in "xyz":
        if name != "x" and reader.peek() in ("~", "^"):
            reader.mend("one space goes between coordinates")
        elif name != "x":
            reader.next_argument("three coordinates")
        mark, value, pointed = axis(reader)
        if not mark and of_block and pointed:
            reader.mend("block coordinates are whole numbers")
            value = value // 1
        elif not mark and not of_block and not pointed and name != "y":
            value += 0.5
        marks.append(mark)
        values.append(value)
    if 0 < marks.count("^") < 3:
        raise Invalid("^ must be used on all three axes or none.")
    return Coordinates(tuple(marks), tuple(values), of_block)


def _lowered(reader, word):
    # type: (Reader, str) -> str
    if word != lowered(word):
        reader.mend("ids and keywords are in lower case")
    return lowered(word)


def bare_id(reader, what):
    # type: (Reader, str) -> str
    name = _lowered(reader, reader.match(_ID))
    if not name:
        raise reader.error(what)
    return name[len("minecraft:") :] if name.startswith("minecraft:") else name


def known(reader, name, kind, registry):
    # type: (Reader, str, str, Iterable[str]) -> str
    if name in registry:
        return name
    renamed = RENAMES.get(kind, {}).get(name) or re.sub("^(generic|player|zombie)[.]", "", name)
    if renamed not in registry:
        hint = suggestion(name, registry)
        raise Invalid("There is no %s called %s in %s.%s" % (kind, plain(name, 40), reader.ids.version, hint))
    reader.mend("%s is called %s" % (name, renamed))
    return renamed


def identifier(kind, registry):
    # type: (str, Iterable[str]) -> Callable[[Reader], str]
    return lambda reader: known(reader, bare_id(reader, "the id of the " + kind), kind, registry)


def resource(reader):
    # type: (Reader) -> str
    """An id that need not exist, such as a sound's."""
    name = reader.match(_RESOURCE)
    if not name:
        raise reader.error("an id in lower case")
    return name


def block(reader):
    # type: (Reader) -> Block
    if reader.peek() == "#":
        raise Invalid("A #tag can filter blocks, but cannot be placed.")
    written = bare_id(reader, "a block")
    name = known(reader, written, "block", reader.ids.blocks)
    name, properties = _checked(reader, name, _properties(reader))
    data_value = reader.match(_DATA_VALUE)
    if data_value:
        reader.mend("blocks have states, not data values")
        name = _with_data_value(reader, written, name, properties, int(data_value))
    nbt = snbt.read_compound(reader) if _opens(reader, "{") else None
    return Block(name, properties, nbt or None)


def block_filter(reader):
    # type: (Reader) -> Block
    if reader.take("#"):
        found = Block(
            "#" + known(reader, bare_id(reader, "a tag"), "block tag that the guard knows", TAGS), _properties(reader)
        )
    else:
        found = block(reader)
    if found.nbt or reader.peek() == "{":
        raise Refusal("A filter cannot test NBT.")
    return found


def _opens(reader, bracket):
    # type: (Reader, str) -> bool
    start = reader.position
    if reader.sees(_SPACED_BRACKET):
        reader.skip_spaces()
        if reader.peek() == bracket:
            reader.mend("no space goes before a block's states or NBT")
        else:
            reader.position = start
    return reader.peek() == bracket


def _properties(reader):
    # type: (Reader) -> Dict[str, str]
    properties = {}  # type: Dict[str, str]
    if _opens(reader, "["):
        reader.expect("[")
        for _ in reader.items("]"):
            name = _state_word(reader)
            reader.skip_spaces()
            reader.expect("=")
            reader.skip_spaces()
            if name in properties:
                raise Invalid("The state %s is set twice." % plain(name, 40))
            properties[name] = _state_word(reader)
    return properties


def _state_word(reader):
    # type: (Reader) -> str
    start = reader.position
    word = reader.quoted() if reader.sees_quote() else reader.match(_NAME)
    if not re.match("[A-Za-z0-9_]+\\Z", word):
        reader.position = start
        raise reader.error("a block state, such as facing=north")
    return _lowered(reader, word)


def _checked(reader, name, properties):
    # type: (Reader, str, Dict[str, str]) -> Tuple[str, Dict[str, str]]
    if name == "torch" and "facing" in properties:
        reader.mend("a torch that faces somewhere is a wall_torch")
        name = "wall_torch"
    allowed = reader.ids.properties(name)
    for key, value in sorted(properties.items()):
        if key not in allowed:
            states = ", ".join(sorted(allowed)) or "none"
            raise Invalid("%s has no state called %s. Its states: %s." % (name, plain(key, 40), states))
        if value not in allowed[key]:
            meant = {"top": "upper", "bottom": "lower", "upper": "top", "lower": "bottom"}.get(value)
            if key == "age" and value.isdigit():
                meant = allowed[key][-1]
            if meant is None or meant not in allowed[key]:
                raise Invalid("%s of %s must be one of: %s." % (key, name, ", ".join(allowed[key])))
            reader.mend("%s of %s is %s, not %s" % (key, name, meant, plain(value, 20)))
            properties[key] = meant
    return name, properties


def _with_data_value(reader, written, name, properties, value):
    # type: (Reader, str, str, Dict[str, str], int) -> str
    if written in ("wool", "carpet") and value < len(COLORS):
        return "%s_%s" % (COLORS[value], written)
    if value and "%d" % value in reader.ids.properties(name).get("age", ()):
        properties["age"] = "%d" % value
    elif value and (name, value) != ("torch", 5):
        raise Invalid("Blocks take no data value. Name the block in full, with any states in [ ].")
    return name


def item(reader):
    # type: (Reader) -> Item
    name = identifier("item", reader.ids.items)(reader)
    components = OrderedDict()  # type: snbt.Compound
    if reader.take("["):
        for _ in reader.items("]"):
            component = bare_id(reader, "an item component")
            reader.skip_spaces()
            reader.expect("=")
            reader.skip_spaces()
            components[component] = snbt.read_value(reader, 2)
    if reader.peek() == "{":
        raise Invalid("Since 1.20.5 an item takes [components], not {NBT}.")
    return Item(name, components)
