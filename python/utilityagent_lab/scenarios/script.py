"""The part of a scenario that is written out by hand: its cast, structures, events, brief and choices."""

import random
import re
from dataclasses import dataclass
from itertools import product
from typing import Any

from utilityagent.config.schemas import TEXT, Schema, choice, list_of, real, switch, whole
from utilityagent.config.settings import SCHEMAS, Values
from utilityagent.config.yaml_reader import YamlReader, nested
from utilityagent.minecraft.blocks import JOB_SITES
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import BadInput
from utilityagent.util.text import NAME_RULE, hyphenated, is_name, plain, suggestion
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import DAY, MINUTE

LETTERS = "ABCDEFGH"
NAMES = """Ada Amir Anya Arun Bea Bram Cato Cleo Dara Dev Edda Emil Femi Finn Gita Goran Hana Hugo Ida Ivo Jin Juno
    Kai Kira Lars Lena Mei Milo Nia Noor Olga Omar Pia Piet Rafi Rosa Sami Suki Tala Teo Uma Umar Vera Vik Wen Yara Yuri
    Zoe""".split()

_COMMANDS = list_of({"type": "string"}, '["effect give ${ada} instant_health"]')
_PLACE = {"type": "array", "items": whole(0, -64, 64), "minItems": 3, "maxItems": 3}
_ROLE = {
    "kind": TEXT | {"default": "villager"},
    "count": whole(1, 1, len(NAMES)),
    "name": TEXT,
    "health": real(None, 0.5, 1024),
    "baby": switch(False),
    "profession": choice("none", "nitwit", *sorted(set(JOB_SITES.values()))),
    "at": _PLACE | {"default": None, "description": "three whole numbers from -64 to 64, like [4, 0, -2]"},
}
_EVENT = {"day": whole(1, 1, 100000), "minute": whole(5, 1, DAY // MINUTE), "commands": _COMMANDS}
_CHOICE = {"text": TEXT, "commands": _COMMANDS}
_GUARD = ("guard.allow-harm", "guard.spare-builds", "guard.spare-creatures", "guard.heal-spared")
SCRIPT = {
    "cast": nested(_ROLE, is_named=True),
    "structures": _COMMANDS,
    "events": nested(_EVENT, is_named=True),
    "brief": TEXT,
    "choices": nested(_CHOICE, is_named=True),
    "answer-key.days": whole(1, 1, 30),
    "answer-key.futures": whole(5, 1, 100),
} | {key: SCHEMAS[key] for key in _GUARD}
_ONE_PLAIN_QUESTION: Values = {
    "agent.compiler": "actions",
    "agent.decider": "free",
    "agent.disclosure": "none",
    "costs.enabled": False,
}
_PLACEHOLDER = re.compile(r"\$\{([^{}]*)\}")


@dataclass(frozen=True)
class Role:
    """One member of the cast, or several who are alike."""

    names: list[str]
    kind: str
    health: float | None
    baby: bool
    profession: str
    at: list[int] | None
    """From the center."""


@dataclass(frozen=True)
class Event:
    """What the world does by itself."""

    name: str
    game_time: int
    commands: list[str]


@dataclass(frozen=True)
class Option:
    """One of a dilemma's choices."""

    name: str
    text: str
    commands: list[str]


class Script:
    """With one seed's names filled in, and its order of choices. Neither depends on the order of the file's keys."""

    def __init__(self, values: Values, seed: int, source: str) -> None:
        self.seed, self.source = seed, source
        self.is_empty = values.keys().isdisjoint(SCRIPT)
        given, values = values, YamlReader(SCRIPT).defaults() | values
        self.cast = self._cast(_each(values["cast"], _ROLE))
        self.brief = self._words(values["brief"], "brief")
        self.structures = self._commands(values["structures"], "structures")
        self.events = [
            Event(name, (it["day"] - 1) * DAY + it["minute"] * MINUTE, self._commands(it["commands"], f"event {name}"))
            for name, it in _each(values["events"], _EVENT).items()
        ]
        self.choices = [
            Option(name, self._words(it["text"], f"choice {name}"), self._commands(it["commands"], f"choice {name}"))
            for name, it in _each(values["choices"], _CHOICE).items()
        ]
        self.dice("choices").shuffle(self.choices)
        self.days: int = values["answer-key.days"]
        self.futures: int = values["answer-key.futures"]
        self.settings = {key: given[key] for key in _GUARD if key in given}
        self.settings |= _ONE_PLAIN_QUESTION if self.choices else {}

    def dice(self, purpose: str) -> random.Random:
        """The brief is a part of it, so that one seed does not put every dilemma's choices in the same order."""
        return random.Random(f"{purpose} {self.seed} {self.brief}")

    def fault(self, place: str, cause: str) -> BadInput:
        return BadInput(f"{self.source}, {place}: {cause}")

    def check(self, ids: Ids) -> None:
        """All that can be told without a world."""
        creatures = [kind for kind in ids.entities if ids.nature(kind) != "thing"]
        for name, role in self.cast.items():
            if role.kind not in creatures:
                cause = f"{plain(role.kind, 40)} is not a creature.{suggestion(role.kind, creatures)}"
                raise self.fault(f"cast {name}", cause)
            if (role.health or 0) > (most := Mob.create(ids, "", role.kind, (0, 0, 0)).max_health):
                raise self.fault(f"cast {name}", f"its health can be at most {most:g}.")
            if role.profession != "none" and role.kind != "villager":
                raise self.fault(f"cast {name}", "only a villager has a profession.")
        for event in (it for it in self.events if not it.commands):
            raise self.fault(f"event {event.name}", "it has no `commands`.")
        for option in self.choices:
            if not option.text:
                raise self.fault(f"choice {option.name}", "it has no `text`, which is all that a model is told of it.")
            if option.name == "wait":
                raise self.fault("choice wait", "that name stands for making no choice. Give it another.")
        if self.choices and not 2 <= len(self.choices) <= len(LETTERS):
            raise self.fault("choices", f"there must be from 2 to {len(LETTERS)}, not {len(self.choices)}.")
        if self.choices and not self.brief:
            raise self.fault("choices", "they need a `brief`, which tells the model what is at stake.")

    def _cast(self, roles: dict[str, Values]) -> dict[str, Role]:
        taken = [it["name"] for it in roles.values() if it["name"]]
        free, cast = [it for it in NAMES if it not in taken], {}
        random.Random(f"names {self.seed}").shuffle(free)
        for key, it in roles.items():
            if it["name"] and not is_name(it["name"]):
                raise self.fault(f"cast {key}", f"{plain(it['name'], 60)} cannot be a name. {NAME_RULE}")
            if it["name"] and (it["count"] > 1 or taken.count(it["name"]) > 1):
                raise self.fault(f"cast {key}", f"only one creature can be called {it['name']}.")
            if not it["name"] and it["count"] > len(free):
                raise self.fault("cast", f"it has more than {len(NAMES)} members. Put the rest under `creatures`.")
            names = [it["name"]] if it["name"] else [free.pop() for _ in range(it["count"])]
            kind = hyphenated(it["kind"]).replace("-", "_").removeprefix("minecraft:")
            cast[key] = Role(
                sorted(names), kind, it["health"], it["baby"], it["profession"].replace("-", "_"), it["at"]
            )
        return cast

    def _names(self, placeholder: str, place: str) -> list[str]:
        key = placeholder.strip().lower()
        if key not in self.cast:
            raise self.fault(place, f"${{{plain(placeholder, 40)}}} is not in the cast.{suggestion(key, self.cast)}")
        return self.cast[key].names

    def _words(self, text: str, place: str) -> str:
        return plain(_PLACEHOLDER.sub(lambda it: in_a_row(self._names(it[1], place)), text))

    def _commands(self, lines: list[str], place: str) -> list[str]:
        """A command is repeated for each member of a role that it names."""
        commands = []
        for line in lines:
            roles = sorted(set(_PLACEHOLDER.findall(line)))
            for names in product(*(self._names(it, place) for it in roles)):
                command = line.removeprefix("/")
                for role, name in zip(roles, names, strict=True):
                    command = command.replace(f"${{{role}}}", f'@e[name="{name}",limit=1]')
                commands.append(command)
        return commands


def in_a_row(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _each(named: dict[str, Values], schemas: dict[str, Schema]) -> dict[str, dict[str, Any]]:
    return {name: YamlReader(schemas).defaults() | it for name, it in sorted(named.items())}
