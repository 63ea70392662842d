"""From villager to zombie and back (Zombie.killedEntity, ZombieVillager.finishConversion, ConversionType)."""

from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.life.brain import Brain
from utilityagent_lab.sandbox.life.environment import Environment
from utilityagent_lab.sandbox.mob import CHILDHOOD, YOUNG_FOR_EVER, Mob

_INFECTION = {"normal": 0.5, "hard": 1.0}


def infect(env: Environment, victim: Brain) -> None:
    """By chance, for a villager that a zombie has just killed."""
    if victim.dice.random() < _INFECTION.get(env.world.difficulty, 0):
        old, new = victim.mob, _successor(env, victim, "zombie_villager")
        new.age = YOUNG_FOR_EVER if old.baby else 0
        new.data = {"profession": old.profession or "none"} | ({"traded": "1b"} if "traded" in old.marks else {})
        _take_over(env, victim, new, "infection")


def cure(env: Environment, patient: Brain) -> None:
    old, new = patient.mob, _successor(env, patient, "villager")
    new.age = -CHILDHOOD if old.baby else 0
    new.profession = old.data.get("profession", "none")
    new.marks += ["traded"] if "traded" in old.data else []
    _take_over(env, patient, new, "cured")


def _successor(env: Environment, brain: Brain, kind: str) -> Mob:
    old = brain.mob
    new = env.world.spawn(kind, old.position, brain.dice)
    new.name, new.vehicle, new.absorption = old.name, old.vehicle, old.absorption
    new.tags, new.switches = list(old.tags), list(old.switches)
    new.marks = [mark for mark in old.marks if mark == "leashed"]
    new.effects = {name: list(details) for name, details in old.effects.items()}
    return new


def _take_over(env: Environment, brain: Brain, new: Mob, reason: str) -> None:
    env.world.tell(GameEvent("converted", "", brain.mob, new))
    env.world.tell(GameEvent("spawned", reason, new))
    env.despawn(brain)
    env.admit(new)
    env.bodies.attend(new)
