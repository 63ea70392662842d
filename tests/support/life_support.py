"""Small fields in which a test sets creatures to live."""

from lab_support import console

from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.scenarios import meadow

NIGHT = 14_000


class Field:
    """Level grass in which things live, and a list of all that happens there."""

    def __init__(self, *commands, seed=0, difficulty="peaceful", time=0, radius=12):
        self.world = meadow(seed, "1.21.4")
        self.world.area = Box.around((0, 64, 0), radius, 10)
        self.world.difficulty, self.world.full_time = difficulty, time
        for chunk in self.world.area.chunks():
            self.world.chunk(*chunk)
        self.heard = []
        self.world.listeners.append(lambda it: self.heard.append((self.world.game_time, it)))
        self.run(*commands)

    def run(self, *commands):
        for command in commands:
            assert not console(self.world, command).startswith(("Unknown", "Incorrect", "Could not", "No ")), command

    def after(self, ticks):
        advance(self.world, ticks)
        return self

    def mobs(self, kind):
        return [mob for mob in self.world.living() if mob.kind == kind]

    def times(self, kind, cause):
        return [time for time, it in self.heard if (it.type, it.cause) == (kind, cause)]


def lit(*commands, **options):
    """No monster spawns in it."""
    return Field("fill -13 63 -13 13 63 13 glowstone", *commands, **options)


def room(x=3, z=3):
    return f"fill {-x} 63 {-z} {x} 67 {z} glowstone hollow"


def bed(x, z):
    return f"setblock {x} 64 {z + 1} red_bed[part=foot]", f"setblock {x} 64 {z} red_bed[part=head]"


DOOR = ("setblock 0 64 3 oak_door[half=lower]", "setblock 0 65 3 oak_door[half=upper]")
