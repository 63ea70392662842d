"""Random commands, aimed at the edges of a small village centered on 0, 64, 0, and at whoever is there."""

RADIUS, HEIGHT = 10, 6

_BLOCKS = (
    "stone air glass torch oak_fence water lava sand chest farmland oak_door[half=lower] red_bed[part=head]".split()
)
_BLOCKS += ['chest{Items:[{Slot:0b,id:"minecraft:bread",count:3}]}', "command_block"]
_KINDS = ["villager", "cow", "zombie", "iron_golem", "item", "player"]
_NBT = [
    "{}",
    "{Health:3.0f}",
    "{Pos:[30.0d,64.0d,0.0d]}",
    "{Age:-5,Tags:[a]}",
    "{Passengers:[{id:cat}]}",
    """{CustomName:'"A \\'b"'}""",
]


class CommandGenerator:
    def __init__(self, chance):
        self._pick = chance.choice
        self._chance = chance

    def command(self):
        clauses = [self._clause() for _ in range(self._pick([0, 0, 0, 1, 1, 2, 3]))]
        return f"execute {' '.join(clauses)} run {self._plain()}" if clauses else self._plain()

    def on_the_surface(self):
        """A command behind a heightmap, among other clauses."""
        clauses = [self._clause() for _ in range(self._pick([0, 1, 1]))]
        clauses.append("positioned over " + self._pick(["world_surface", "ocean_floor align xyz"]))
        pile = f"place feature pile_hay {self._position(4)}"
        return f"execute {' '.join(clauses)} run {self._pick([self._plain()] * 9 + [pile])}"

    def _plain(self):
        pick, at, near = self._pick, self._position, lambda: self._position(4)
        return pick(
            [
                lambda: (
                    f"fill {at()} {at()} {pick(_BLOCKS)}"
                    + pick(["", "", " hollow", " outline", " keep", " destroy", " replace #dirt"])
                ),
                lambda: f"fill {near()} {near()} {pick(_BLOCKS)}",
                lambda: f"setblock {at()} {pick(_BLOCKS)}" + pick(["", " keep", " destroy"]),
                lambda: f"clone {near()} {near()} {at()}" + pick(["", " masked", " replace move", " masked force"]),
                lambda: f"summon {pick(_KINDS[:-1])} {at()}" + pick(["", "", " " + pick(_NBT)]),
                lambda: f"kill {self._selector()}",
                lambda: f"effect give {self._selector()} {pick(['glowing', 'poison', 'regeneration'])} 30 1",
                lambda: f"effect clear {self._selector()}",
                lambda: f"tp {self._selector()} {pick([at(), at(), self._selector(True)])}",
                lambda: f"damage {self._selector(True)} {pick([2, 50])}",
                lambda: f"attribute {self._selector(True)} max_health base set {pick([5, 60])}",
                lambda: f"data merge entity {self._selector(True)} {pick(_NBT)}",
                lambda: f"item replace entity {self._selector()} armor.head with iron_helmet",
                lambda: f"item replace block {at()} container.0 with bread 5",
                lambda: f"place feature {pick(['oak', 'flower_plain'])} {near()}",
                lambda: pick(["say hello @a", f"particle heart {at()}", "playsound block.bell.use block @a ~ ~ ~"]),
            ]
        )()

    def _clause(self):
        pick = self._pick
        return pick(
            [
                lambda: f"as {self._selector()}",
                lambda: f"as {self._selector()} at @s",
                lambda: f"at {self._selector()}",
                lambda: f"positioned {self._position(6)}",
                lambda: f"positioned as {self._selector(True)}",
                lambda: f"{pick(['if', 'unless'])} entity {self._selector()}",
                lambda: f"{pick(['if', 'unless'])} block {self._position()} air",
            ]
        )()

    def _position(self, reach=RADIUS + 3):
        x, z = (self._chance.randint(-reach, reach) for _ in range(2))
        y = self._pick([-1, 0, 0, 0, 1, 2, self._chance.randint(-HEIGHT - 2, HEIGHT + 2)])
        half = self._pick(["", "", "", ".5"])
        return self._pick(
            [f"~{x}{half} ~{y} ~{z}{half}"] * 3 + [f"{x} {64 + y} {z}", f"~{x} {64 + y} {z}", f"^{x} ^{y} ^{z}"]
        )

    def _selector(self, single=False):
        pick, number = self._pick, self._chance.randint
        base = pick(["@e"] * 10 + ["@n", "@s", "@s", "@a", "@p", "Inside"])
        options = [pick([f"type={pick(_KINDS)}", f"type=!{pick(_KINDS)}", "type=#undead", "type=!#undead", "", ""])]
        options.append(pick(["", "", f"distance=..{number(1, 20)}", f"distance={number(0, 12)}.."]))
        options.append(pick(["", "", "", f"x={number(-14, 14)},y={number(60, 68)},z={number(-14, 14)}"]))
        options.append(pick(["", "", "", f"dx={number(-20, 20)},dy={number(-4, 9)},dz={number(-20, 20)}"]))
        if base == "@e":
            options += [
                "limit=1" if single else pick(["", "", "limit=2"]),
                pick(["", "", "sort=nearest", "sort=furthest"]),
            ]
        return f"{base}[{','.join(filter(None, options))}]" if base[0] == "@" else base
