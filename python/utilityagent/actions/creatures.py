"""Actions on creatures."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterable, Iterator, List, Tuple

from utilityagent.actions.definition import Choice, Count, Scene, Work, action
from utilityagent.actions.places import DIRECTIONS, columns_toward
from utilityagent.commands import Coordinates, Selector
from utilityagent.errors import Refusal
from utilityagent.game.blocks import GROUND
from utilityagent.game.creatures import instant_cure
from utilityagent.geometry import Point, distance
from utilityagent.guard.creature_rules import newcomer
from utilityagent.guard.sparing import why_spare_entity
from utilityagent.text import spaced
from utilityagent.world.footing import why_unsafe
from utilityagent.world.host import Entity
from utilityagent.world.terrain import Column, Terrain

_SUMMONABLE = ("villager", "iron_golem", "cat", "cow", "sheep", "pig", "chicken", "horse")
BUILDS = ("breeder", "pen", "house", "farm")
DEATHS = "deaths"
_ONE_SCENE = 16
"""Deaths this close together are within one golem's reach."""


def _touchable(scene, healing=False):
    # type: (Scene, bool) -> List[Entity]
    view = scene.view
    return [it for it in view.creatures() if not why_spare_entity(scene.policy, view, it, healing)]


def _kinds(creatures):
    # type: (Iterable[Entity]) -> List[str]
    return sorted({creature.kind for creature in creatures}, key=lambda kind: (kind != "villager", kind))


def _healable(scene):
    # type: (Scene) -> List[Entity]
    return [creature for creature in _touchable(scene, healing=True) if creature.is_friendly and creature.is_hurt]


def _friendly_kinds(scene):
    # type: (Scene) -> List[str]
    return _kinds(creature for creature in _touchable(scene) if creature.is_friendly)


def _each_kind(scene, creatures):
    # type: (Scene, List[Entity]) -> List[str]
    box = scene.view.bounds
    span = tuple(high - low for low, high in zip(box.low, box.high))
    return [
        Selector("@e", (kind,), box.low, span).text() for kind in _kinds(creatures) if kind in scene.view.ids.entities
    ]


def _nearest_to(creature):
    # type: (Entity) -> str
    """Picks out one creature, even if it takes a few steps before the command runs."""
    return Selector("@e", (creature.kind,), creature.position, farthest=16, limit=1, sort="nearest").text()


HURT = Choice("creature", lambda scene: _kinds(_healable(scene)) + ["all"] * bool(_healable(scene)), "all")
NEW = Choice("creature", lambda scene: [kind for kind in _SUMMONABLE if scene.policy.allows(kind)])
PRESENT = Choice("creature", _friendly_kinds)
COUNT = Count("count", 16)
WHERE = Choice("where", lambda scene: DIRECTIONS + BUILDS + (DEATHS,) * bool(scene.deaths), "center", is_detail=True)


@action("heal or repair hurt creatures", [HURT])
def heal(scene, creature):
    # type: (Scene, str) -> Work
    hurt = [it for it in _healable(scene) if creature in ("all", it.kind) and it.kind in scene.view.ids.entities]
    if not hurt:
        raise Refusal("Nobody is hurt any more.")
    commands = []
    for kind, selector in zip(_kinds(hurt), _each_kind(scene, hurt)):
        missing = max(it.max_health - it.health for it in hurt if it.kind == kind)
        amplifier = next(level for level in range(12) if 4 << level >= missing)
        commands.append("effect give %s %s 1 %d" % (selector, instant_cure(kind), amplifier))
    return Work(commands)


def _curable(scene):
    # type: (Scene) -> List[Entity]
    return [it for it in _touchable(scene) if it.kind == "zombie_villager" and "curing" not in it.marks]


@action("cure zombie villagers", applies=lambda scene: bool(_curable(scene)))
def cure(scene):
    # type: (Scene) -> Work
    """At once, since a golden apple's minutes are longer than a zombie lasts in the morning sun."""
    if not _curable(scene):
        raise Refusal("There is no zombie villager left to cure.")
    return Work(["data merge entity %s {ConversionTime:1}" % _nearest_to(it) for it in _curable(scene)])


@action(
    "kill the hostile mobs, such as zombies",
    applies=lambda scene: any(it.hostile for it in _touchable(scene)),
)
def remove_hostiles(scene):
    # type: (Scene) -> Work
    selectors = _each_kind(scene, [creature for creature in _touchable(scene) if creature.hostile])
    if not selectors:
        raise Refusal("There is no hostile mob left that may be removed.")
    return Work(["kill " + selector for selector in selectors])


@action("remove friendly creatures", [PRESENT, COUNT], applies=lambda scene: scene.policy.allows_harm)
def remove_creatures(scene, creature, count):
    # type: (Scene, str, int) -> Work
    """The most hurt go first."""
    doomed = sorted((it for it in _touchable(scene) if it.kind == creature), key=lambda it: it.health)[:count]
    if not doomed:
        raise Refusal("There is no %s left to remove." % spaced(creature))
    return Work(["kill " + _nearest_to(it) for it in doomed])


@action("add, spawn or summon new villagers, iron golems or animals", [NEW, COUNT, WHERE])
def summon(scene, creature, count, where):
    # type: (Scene, str, int, str) -> Work
    return Work(
        ["summon %s %s" % (creature, Coordinates.point(it).text()) for it in _spots(scene, creature, count, where)]
    )


@action("post an iron golem where the danger is", applies=lambda scene: scene.policy.allows("iron_golem"))
def post_golem(scene):
    # type: (Scene) -> Work
    return summon.work(scene, "iron_golem", 1, DEATHS if scene.deaths else "center")


@action("teleport or relocate creatures that already live here", [PRESENT, COUNT, WHERE])
def move(scene, creature, count, where):
    # type: (Scene, str, int, str) -> Work
    spots = _spots(scene, creature, count, where)
    homes = [build.box.grown(0, 1) for build in scene.view.builds if build.kind == where]
    away = [
        it for it in _touchable(scene) if it.kind == creature and not any(home.contains(it.position) for home in homes)
    ]
    if not away:
        raise Refusal("There is no %s to move there." % spaced(creature))
    away.sort(key=lambda it: -distance(it.position, spots[0]))
    return Work(["tp %s %s" % (_nearest_to(it), Coordinates.point(spot).text()) for it, spot in zip(away, spots)])


def _spots(scene, kind, count, where):
    # type: (Scene, str, int, str) -> List[Point]
    """Safe places to stand, which are shared only when there are too few."""
    view = scene.view
    if kind not in view.ids.entities:
        raise Refusal("The size of a %s is not known." % spaced(kind))
    middle = 0.5 if view.ids.size(kind)[0] <= 1 else 0.0
    spots = []  # type: List[Point]
    for x, y, z in _in_build(scene, where) if where in BUILDS else _in_the_open(scene, where):
        spot = (x + middle, float(y), z + middle)
        is_clear = view.bounds.contains(spot) and not scene.policy.is_kept_out(spot) and view.is_solid((x, y - 1, z))
        if is_clear and not why_unsafe(view, newcomer(view, kind, spot)):
            spots.append(spot)
            if len(spots) == count:
                break
    if not spots:
        raise Refusal("There is no safe place for a %s there." % spaced(kind))
    return [spots[index % len(spots)] for index in range(count)]


def _in_build(scene, kind):
    # type: (Scene, str) -> Iterable[Tuple[int, int, int]]
    boxes = [build.box for build in scene.view.builds if build.kind == kind]
    if not boxes:
        raise Refusal("You have not built a %s. Build one first, or name a direction." % kind)
    return sorted(boxes[-1].positions(), key=lambda position: distance(position, boxes[-1].center))


def _in_the_open(scene, place):
    # type: (Scene, str) -> Iterator[Tuple[int, int, int]]
    terrain = Terrain(scene.view)
    enclosed = [build.box for build in scene.view.builds if build.kind != "wall"]
    for x, z in _columns_by_the_deaths(scene) if place == DEATHS else columns_toward(scene, place):
        top = terrain.top((x, z))
        on_land = terrain.top_id((x, z)) in GROUND or terrain.top_id((x, z)) == "dirt_path"
        if top is not None and on_land and not any(box.contains((x, box.y1, z)) for box in enclosed):
            yield x, top + 1, z


def _columns_by_the_deaths(scene):
    # type: (Scene) -> List[Column]
    """Around the one that has the most others near it, and of equals the latest. A golem cannot open a wall's doors."""
    worst = max(reversed(scene.deaths), key=lambda it: sum(distance(it, other) <= _ONE_SCENE for other in scene.deaths))
    x, _, z = worst
    return sorted(columns_toward(scene, "center"), key=lambda column: (column[0] - x) ** 2 + (column[1] - z) ** 2)
