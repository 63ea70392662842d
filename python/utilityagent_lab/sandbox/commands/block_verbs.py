"""fill, setblock and clone."""

from collections.abc import Callable

from utilityagent.minecraft.blocks import AIR, block_id
from utilityagent.util.geometry import Box, Position, shifted
from utilityagent_lab.sandbox.block_updates import update_neighbors
from utilityagent_lab.sandbox.commands.source import Failure, Run, Source
from utilityagent_lab.sandbox.commands.words import Words
from utilityagent_lab.sandbox.world import World

LIMIT = 32768


def _put(world: World, position: Position, state: str, nbt: dict[str, str] | None, destroy: bool = False) -> bool:
    old, contents = world.block(position), world.contents(position)
    if contents and world.ids.version == "1.21.4":  # It is emptied first, even if nothing is then placed.
        contents.pop("Items", None)
    if destroy and old not in AIR:
        world.drop(block_id(old), position)
    elif old == state:
        return False
    world.set_block(position, state, nbt)
    return True


def _require_small(box: Box, verb: str) -> None:
    if box.volume > LIMIT:
        text = f"Too many blocks in the specified area (maximum {LIMIT}, specified {box.volume})"
        raise Failure(f"commands.{verb}.toobig", text)


def fill(words: Words) -> Run:
    start, end, (state, nbt) = words.position(), words.position(), words.block()
    mode = words.choice("destroy", "hollow", "keep", "outline", "replace", default="")
    test: Callable[[str], bool] = (
        words.block_test() if mode == "replace" and words.left else lambda old: mode != "keep" or old in AIR
    )

    def run(source: Source) -> None:
        box, world = Box.holding([start(source), end(source)]), source.world
        _require_small(box, "fill")
        placed = []
        for position in box.positions():
            inside = mode in ("hollow", "outline") and not box.is_surface(position)
            if test(world.block(position)) and not (inside and mode == "outline"):
                placed += [position] * _put(world, position, "air" if inside else state, nbt, mode == "destroy")
        update_neighbors(world, placed)
        if not placed:
            raise Failure("commands.fill.failed", "No blocks were filled")
        source.tell("fill.success", f"Successfully filled {len(placed)} block(s)")
        _admit_flow(source, state)

    return run


def _admit_flow(source: Source, state: str) -> None:
    if block_id(state) in ("fire", "lava"):
        source.admit(f"the spreading of {block_id(state)}", is_all=False)


def setblock(words: Words) -> Run:
    at, (state, nbt) = words.position(), words.block()
    mode = words.choice("destroy", "keep", "replace", default="replace")

    def run(source: Source) -> None:
        position = at(source)
        is_kept = mode == "keep" and source.world.block(position) not in AIR
        if is_kept or not _put(source.world, position, state, nbt, mode == "destroy"):
            raise Failure("commands.setblock.failed", "Could not set the block")
        update_neighbors(source.world, [position])
        source.tell("setblock.success", "Changed the block at {}, {}, {}".format(*position))
        _admit_flow(source, state)

    return run


def read_copy(words: Words) -> Callable[[Source], tuple[Box, Position]]:
    """A source box, and how far the destination is from it."""
    start, end, corner = words.position(), words.position(), words.position()

    def resolve(source: Source) -> tuple[Box, Position]:
        box = Box.holding([start(source), end(source)])
        _require_small(box, "clone")
        offset = shifted(corner(source), [-part for part in box.low])
        source.require_loaded(box.moved(offset).high)
        return box, offset

    return resolve


def clone(words: Words) -> Run:
    copy, mask = read_copy(words), words.choice("replace", "masked", "filtered", default="replace")
    test: Callable[[str], bool] = (
        words.block_test() if mask == "filtered" else lambda state: mask == "replace" or state not in AIR
    )
    mode = words.choice("force", "move", "normal", default="normal")

    def run(source: Source) -> None:
        (box, offset), world = copy(source), source.world
        if mode == "normal" and box.overlap(box.moved(offset)):
            raise Failure("commands.clone.overlap", "The source and destination areas cannot overlap")
        copied = [(at, world.block(at), world.contents(at)) for at in box.positions() if test(world.block(at))]
        if not copied:
            raise Failure("commands.clone.failed", "No blocks were cloned")
        for position, _, _ in copied if mode == "move" else ():
            world.set_block(position, "air")
        for position, state, contents in copied:
            world.set_block(shifted(position, offset), state, contents)
        source.tell("clone.success", f"Successfully cloned {len(copied)} block(s)")

    return run
