"""From villager to zombie and back (Zombie.killedEntity, ZombieVillager.finishConversion, ConversionType)."""

from utilityagent_lab.sandbox.happening import Happening
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.scene import Scene
from utilityagent_lab.sandbox.mob import CHILDHOOD, YOUNG_FOR_EVER, Mob

_INFECTION = {"normal": 0.5, "hard": 1.0}


def infect(scene: Scene, victim: Being) -> None:
    """By chance, for a villager that a zombie has just killed."""
    if victim.dice.random() < _INFECTION.get(scene.world.difficulty, 0):
        old, new = victim.mob, _successor(scene, victim, "zombie_villager")
        new.age = YOUNG_FOR_EVER if old.baby else 0
        new.data = {"profession": old.profession or "none"} | ({"traded": "1b"} if "traded" in old.marks else {})
        _take_over(scene, victim, new, "infection")


def cure(scene: Scene, patient: Being) -> None:
    old, new = patient.mob, _successor(scene, patient, "villager")
    new.age = -CHILDHOOD if old.baby else 0
    new.profession = old.data.get("profession", "none")
    new.marks += ["traded"] if "traded" in old.data else []
    _take_over(scene, patient, new, "cured")


def _successor(scene: Scene, being: Being, kind: str) -> Mob:
    old = being.mob
    new = scene.world.spawn(kind, old.position, being.dice)
    new.name, new.vehicle, new.absorption = old.name, old.vehicle, old.absorption
    new.tags, new.switches = list(old.tags), list(old.switches)
    new.marks = [mark for mark in old.marks if mark == "leashed"]
    new.effects = {name: list(details) for name, details in old.effects.items()}
    return new


def _take_over(scene: Scene, being: Being, new: Mob, reason: str) -> None:
    scene.world.tell(Happening("converted", "", being.mob, new))
    scene.world.tell(Happening("spawned", reason, new))
    scene.despawn(being)
    scene.admit(new)
    scene.bodies.attend(new)
