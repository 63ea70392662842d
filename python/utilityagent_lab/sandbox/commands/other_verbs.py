"""Commands that are only seen or heard, and those that set the clock."""

from utilityagent.minecraft.ids import version_numbers
from utilityagent_lab.sandbox.commands.source import Failure, Run, Source
from utilityagent_lab.sandbox.commands.targets import targets
from utilityagent_lab.sandbox.commands.words import BadSyntax, Words
from utilityagent_lab.sandbox.world import DAY

_TIMES = {"day": 1000, "noon": 6000, "night": 13000, "midnight": 18000}


def say(words: Words) -> Run:
    words.next()
    words.left.clear()
    return lambda source: source.admit("chat")


def particle(words: Words) -> Run:
    name = Words(words.next().partition("{")[0], words.ids).identifier(words.ids.particles, "particle_type")
    if words.left:
        words.point()
    for _ in range(5 if words.left else 0):
        words.number()
    words.choice("force", "normal", default="normal")
    audience = targets(words if words.left else Words("@a", words.ids))

    def run(source: Source) -> None:
        if not audience(source):
            raise Failure("commands.particle.failed", "The particle was not visible for anybody")
        source.admit(f"the particle {name}")

    return run


def playsound(words: Words) -> Run:
    name, _, audience = words.next(), words.next(), targets(words)
    if words.left:
        words.point()
    for _ in range(min(3, len(words.left))):
        words.number(0)

    def run(source: Source) -> None:
        if not audience(source):
            raise Failure("argument.entity.notfound.player", "No player was found")
        source.admit(f"the sound {name}")

    return run


def time(words: Words) -> Run:
    operation = words.choice("set", "add")
    is_named = operation == "set" and words.peek() in _TIMES
    amount = _TIMES[words.next()] if is_named else words.whole(0, 2**31 - 1)
    goes_forward = is_named and version_numbers(words.ids.version) >= [26]

    def run(source: Source) -> None:
        world = source.world
        if goes_forward:
            world.full_time += (amount - world.full_time) % DAY
        else:
            world.full_time = amount + (world.full_time if operation == "add" else 0)
        source.tell("time.set", f"Set the time to {world.full_time % DAY}")

    return run


def gamerule(words: Words) -> Run:
    name = words.next()
    if name not in ("doDaylightCycle", "advance_time"):
        raise BadSyntax("The sandbox has one game rule: doDaylightCycle")
    value = words.choice("true", "false")

    def run(source: Source) -> None:
        source.world.clock_runs = value == "true"
        source.tell("gamerule.set", f"Gamerule {name} is now set to: {value}")

    return run
