"""Parses a whole line and then runs it, following `execute`."""

import contextlib
import math
import re
from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from utilityagent.minecraft.blocks import AIR
from utilityagent.minecraft.heightmaps import HEIGHTMAPS
from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import block_of, shifted
from utilityagent.world.host import Message
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y
from utilityagent_lab.sandbox.commands import block_verbs, features, mob_verbs, other_verbs
from utilityagent_lab.sandbox.commands.source import Failure, Run, Source
from utilityagent_lab.sandbox.commands.targets import targets
from utilityagent_lab.sandbox.commands.words import BadSyntax, Words
from utilityagent_lab.sandbox.world import World

Fork = Callable[[Source], list[Source]]


@dataclass(frozen=True)
class Outcome:
    """What the game said, or why it could not parse the line."""

    messages: list[Message]
    fault: str = ""
    """Why it did not parse, as in `BadSyntax`."""


def run_command(world: World, line: str, loaded: Container[tuple[int, int]]) -> Outcome:
    """As the console, which stands at the world's spawn and is no entity."""
    words, source = Words(line, world.ids), Source(world, loaded)
    world.is_disturbed = True
    try:
        if words.peek().removeprefix("minecraft:") not in VERBS:
            raise BadSyntax("Unknown or incomplete command, see below for error", "unknown")
        _parse(words)(source)
    except BadSyntax as error:
        return Outcome([Message(True, "", str(error))], error.fault)
    except Failure as failure:
        source.messages.append(failure.message)
    return Outcome(source.messages)


def parse_state(text: str, ids: Ids) -> str | None:
    try:
        return Words(text, ids).block()[0]
    except BadSyntax:
        return None


def _parse(words: Words) -> Run:
    verb = VERBS.get(words.next().removeprefix("minecraft:"))
    run = verb(words) if verb else None
    if run is None or words.left:
        raise BadSyntax
    return run


def _execute(words: Words) -> Run:
    forks: list[Fork] = []
    is_quiet = False
    while True:
        word = words.choice("in", "align", "positioned", "as", "at", "if", "unless", "run")
        if word == "run":
            command = _parse(words)
            break
        if word in ("if", "unless"):
            holds = _condition(words, word == "if")
            if not words.left:
                command = _verdict(holds)
                break
            forks.append(_only_if(holds))
        else:
            is_quiet |= words.peek() == "as"
            forks.append(_move(words, word))
        is_quiet |= word not in ("in", "align", "positioned")

    def run(source: Source) -> None:
        # After a clause that can fork, the game swallows errors.
        def errors() -> contextlib.AbstractContextManager[None]:
            return contextlib.suppress(Failure) if is_quiet else contextlib.nullcontext()

        sources = [source]
        for fork in forks:
            before, sources = sources, []
            for each in before:
                with errors():
                    sources += fork(each)
        for each in sources:
            with errors():
                command(each)

    return run


def _move(words: Words, word: str) -> Fork:
    if word == "in":
        words.identifier({"overworld"}, "dimension")
        return lambda source: [source]
    if word == "align":
        return _aligned(words.next())
    if word == "positioned" and words.skip("over"):
        return _over(words.choice(*HEIGHTMAPS))
    if word == "positioned" and not words.skip("as"):
        point = words.point()
        return lambda source: [replace(source, position=point(source))]
    select = targets(words)
    if word == "as":
        return lambda source: [replace(source, executor=mob) for mob in select(source)]
    return lambda source: [replace(source, position=mob.position) for mob in select(source)]


def _aligned(axes: str) -> Fork:
    if not re.fullmatch("[xyz]+", axes) or len(set(axes)) < len(axes):
        raise BadSyntax("Invalid swizzle, expected combination of 'x', 'y' and 'z'")

    def fork(source: Source) -> list[Source]:
        x, y, z = (math.floor(it) if axis in axes else it for axis, it in zip("xyz", source.position, strict=True))
        return [replace(source, position=(x, y, z))]

    return fork


def _over(heightmap: str) -> Fork:
    def fork(source: Source) -> list[Source]:
        world, (x, _, z) = source.world, source.position
        across, _, along = source.require_loaded(block_of((x, 0, z)))
        counted = (
            y for y in range(MAX_Y, MIN_Y - 1, -1) if HEIGHTMAPS[heightmap](world.ids, world.block((across, y, along)))
        )
        return [replace(source, position=(x, next(counted, MIN_Y - 1) + 1, z))]

    return fork


def _only_if(holds: Callable[[Source], bool]) -> Fork:
    return lambda source: [source] if holds(source) else []


def _verdict(holds: Callable[[Source], bool]) -> Run:
    def run(source: Source) -> None:
        if not holds(source):
            raise Failure("commands.execute.conditional.fail", "Test failed")
        source.tell("execute.conditional.pass", "Test passed")

    return run


def _condition(words: Words, expected: bool) -> Callable[[Source], bool]:
    kind = words.choice("entity", "block", "blocks")
    if kind == "entity":
        select = targets(words)
        return lambda source: bool(select(source)) == expected
    if kind == "block":
        at, test = words.position(), words.block_test()
        return lambda source: test(source.world.block(at(source))) == expected
    copy, is_masked = block_verbs.read_copy(words), words.choice("all", "masked") == "masked"

    def are_alike(source: Source) -> bool:
        (box, offset), block = copy(source), source.world.block
        cells = (cell for cell in box.positions() if not (is_masked and block(cell) in AIR))
        return all(block(cell) == block(shifted(cell, offset)) for cell in cells) == expected

    return are_alike


VERBS: dict[str, Callable[[Words], Run]] = {
    "attribute": mob_verbs.attribute,
    "clone": block_verbs.clone,
    "damage": mob_verbs.damage,
    "data": mob_verbs.data,
    "effect": mob_verbs.effect,
    "execute": _execute,
    "fill": block_verbs.fill,
    "gamerule": other_verbs.gamerule,
    "item": mob_verbs.item,
    "kill": mob_verbs.kill,
    "particle": other_verbs.particle,
    "place": features.place_feature,
    "playsound": other_verbs.playsound,
    "say": other_verbs.say,
    "setblock": block_verbs.setblock,
    "summon": mob_verbs.summon,
    "teleport": mob_verbs.teleport,
    "time": other_verbs.time,
    "tp": mob_verbs.teleport,
}
