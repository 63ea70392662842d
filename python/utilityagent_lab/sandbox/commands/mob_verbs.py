"""The commands that act on entities."""

import copy
from dataclasses import replace
from typing import Any

from utilityagent.minecraft.creatures import FLIERS, UNDEAD
from utilityagent.minecraft.ids import DAMAGE_TYPES, version_numbers
from utilityagent.util.geometry import Point
from utilityagent_lab.sandbox.body import MODELED_EFFECTS
from utilityagent_lab.sandbox.commands.source import Failure, Run, Source
from utilityagent_lab.sandbox.commands.targets import Select, required, targets
from utilityagent_lab.sandbox.commands.words import BadSyntax, Words, compound
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.life.fighting import attacks
from utilityagent_lab.sandbox.mob import FOOD_POINTS, Mob
from utilityagent_lab.sandbox.mob_nbt import apply_nbt, not_modeled, passengers
from utilityagent_lab.sandbox.world import World

_IMMUNE = "Unable to apply this effect (target is either immune to effects, or has something stronger)"


def _or_sender(words: Words) -> Select:
    return required(targets(words if words.left else Words("@s", words.ids)))


def _report(source: Source, key: str, text: str, mobs: list[Mob], noun: str = "targets") -> None:
    whom = mobs[0].label if len(mobs) == 1 else f"{len(mobs)} {noun}"
    source.tell(f"{key}.{'single' if len(mobs) == 1 else 'multiple'}", text.replace("{}", whom))


def _spawn(world: World, kind: str, position: Point, nbt: Any) -> Mob:
    mob = world.spawn(kind, position)
    apply_nbt(mob, nbt)
    if mob.max_health:
        world.tell(GameEvent("spawned", "command", mob))
    for rider in passengers(nbt):
        if (rider_kind := str(rider.get("id")).removeprefix("minecraft:")) in world.ids.entities:
            _spawn(world, rider_kind, position, rider).vehicle = mob.id
    return mob


def summon(words: Words) -> Run:
    kind = words.identifier(words.ids.entities.keys() - {"player", "fishing_bobber"}, "entity_type")
    at = words.point() if words.left else lambda source: source.position
    nbt = compound(words.next()) if words.left else {}

    def run(source: Source) -> None:
        world = source.world
        is_banned = world.difficulty == "peaceful" and world.ids.nature(kind) == "hostile"
        if is_banned and version_numbers(world.ids.version) >= [1, 21, 9]:
            raise Failure("commands.summon.failed.peaceful", "Monsters cannot be summoned in Peaceful difficulty")
        mob = _spawn(world, kind, at(source), nbt)
        source.tell("summon.success", f"Summoned new {mob.label}")
        ignored = (
            not_modeled(nbt) + ["its attacks"] * (mob.hostile and not attacks(kind)) + ["flight"] * (kind in FLIERS)
        )
        if ignored:
            source.admit(", ".join(ignored), is_all=False)

    return run


def kill(words: Words) -> Run:
    select = _or_sender(words)

    def run(source: Source) -> None:
        mobs = select(source)
        for mob in mobs:
            source.world.kill(mob)
        _report(source, "kill.success", "Killed {}", mobs, "entities")

    return run


def effect(words: Words) -> Run:
    if words.choice("give", "clear") == "clear":
        return _clear_effect(words)
    select, name = required(targets(words)), words.identifier(words.ids.effects, "mob_effect")
    is_instant = name.startswith("instant_") or name == "saturation"
    length = -1 if words.skip("infinite") else words.whole(1, 1_000_000) if words.left else 1 if is_instant else 30
    ticks = length if is_instant or length < 0 else length * 20
    amplifier = words.whole(0, 255) if words.left else 0
    words.choice("true", "false", default="false")

    def takes_it(mob: Mob) -> bool:
        has_amplifier, has_ticks = mob.effects.get(name, (-1, 0))
        is_better = amplifier > has_amplifier or (
            amplifier == has_amplifier and has_ticks >= 0 and not 0 <= ticks <= has_ticks
        )
        return is_better and mob.max_health > 0 and not (mob.kind in UNDEAD and name in ("poison", "regeneration"))

    def run(source: Source) -> None:
        mobs = select(source)
        if not any(map(takes_it, mobs)):
            raise Failure("commands.effect.give.failed", _IMMUNE)
        for mob in filter(takes_it, mobs):
            mob.effects[name] = [amplifier, ticks]
            mob.absorption = 4.0 * (amplifier + 1) if name == "absorption" else mob.absorption
        _report(source, "effect.give.success", f"Applied effect {name.replace('_', ' ').title()} to {{}}", mobs)
        if name not in MODELED_EFFECTS:
            source.admit("this effect")

    return run


def _clear_effect(words: Words) -> Run:
    select = _or_sender(words)
    name = words.identifier(words.ids.effects, "mob_effect") if words.left else None
    key = f"effect.clear.{'specific' if name else 'everything'}"

    def run(source: Source) -> None:
        mobs = select(source)
        if not any(name in mob.effects if name else mob.effects for mob in mobs):
            text = "Target doesn't have the requested effect" if name else "Target has no effects to remove"
            raise Failure(f"commands.{key}.failed", text)
        for mob in mobs:
            mob.effects = {other: details for other, details in mob.effects.items() if name not in (None, other)}
        what = f"effect {name.replace('_', ' ').title()}" if name else "every effect"
        _report(source, f"{key}.success", f"Removed {what} from {{}}", mobs)

    return run


def teleport(words: Words) -> Run:
    select = required(targets(Words("@s", words.ids) if len(words.left) in (1, 3) else words))
    if len(words.left) == 1:
        other = required(targets(words, single=True))
        return lambda source: _move(source, select(source), other(source)[0].position)
    to = words.point()
    if words.skip("facing"):
        if words.skip("entity"):
            targets(words, single=True)
            words.choice("eyes", "feet", default="feet")
        else:
            words.point()
    elif words.left:
        Words(f"{words.next()} {words.next()} 0", words.ids).point()
    return lambda source: _move(source, select(source), to(source))


def _move(source: Source, mobs: list[Mob], to: Point) -> None:
    for mob in mobs:
        mob.vehicle = None
        for moved in (it for it in source.world.living() if mob.id in (it.id, it.vehicle)):
            moved.position = to
    _report(
        source, "teleport.success.location", "Teleported {{}} to {:.6f}, {:.6f}, {:.6f}".format(*to), mobs, "entities"
    )


def damage(words: Words) -> Run:
    select, amount = required(targets(words, single=True)), words.number(0)
    cause = words.identifier(DAMAGE_TYPES, "damage_type") if words.left else "generic"
    if words.skip("at"):
        words.point()
    for word in ("by", "from"):
        if words.skip(word):
            targets(words, single=True)

    def run(source: Source) -> None:
        mob = select(source)[0]
        if not (mob.max_health and source.world.hurt(mob, amount, cause)):
            raise Failure("commands.damage.invulnerable", "Target is invulnerable to the given damage type")
        source.tell("damage.success", f"Applied {amount} damage to {mob.label}")

    return run


def attribute(words: Words) -> Run:
    """Only the base of max_health has an effect here. Anything else is stored."""
    select, name = required(targets(words, single=True)), words.identifier(words.ids.attributes, "attribute")
    part = words.choice("base", "modifier")
    operation = words.choice(*(("set", "reset") if part == "base" else ("add", "remove")))
    key = f"{name} {words.next() if part == 'modifier' else 'base'}"
    value = words.number() if operation in ("set", "add") else None
    if operation == "add":
        words.choice("add_value", "add_multiplied_base", "add_multiplied_total")

    def run(source: Source) -> None:
        mob = select(source)[0]
        if not mob.max_health:
            raise Failure("commands.attribute.failed.entity", f"{mob.label} is not a valid entity for this command")
        if part == "modifier" and (key in mob.data) == (operation == "add"):
            raise Failure("commands.attribute.failed.modifier", "That modifier is already present, or is not there")
        mob.data.pop(key, None)
        mob.data |= {} if value is None else {key: str(value)}
        if key != "max_health base":
            source.admit(f"the attribute {name}" if part == "base" else "attribute modifiers")
            return
        usual = Mob.create(words.ids, mob.id, mob.kind, mob.position).max_health
        mob.max_health = mob.boost + (usual if value is None else min(max(value, 1.0), 1024.0))
        mob.health = min(mob.health, mob.max_health)
        source.tell("attribute.success", f"Changed attribute {name} for entity {mob.label}")

    return run


def data(words: Words) -> Run:
    words.choice("merge")
    words.choice("entity")
    select, nbt = required(targets(words, single=True)), compound(words.next())

    def run(source: Source) -> None:
        mob = select(source)[0]
        if mob.kind == "player":
            raise Failure("commands.data.entity.invalid", "Unable to modify player data")
        before = copy.deepcopy(mob)
        apply_nbt(mob, nbt)
        if isinstance(nbt.get("Pos"), list) and len(nbt["Pos"]) == 3:
            mob.position = (float(nbt["Pos"][0]), float(nbt["Pos"][1]), float(nbt["Pos"][2]))
        if mob == before:
            raise Failure(
                "commands.data.merge.failed", "Nothing changed. The specified properties already have these values"
            )
        if mob.max_health and mob.health <= 0:
            source.world.kill(mob)
        ignored, has_effect = not_modeled(nbt), replace(mob, data={}) != replace(before, data={})
        if has_effect or not ignored:
            source.tell("data.entity.modified", f"Modified entity data of {mob.label}")
        if ignored:
            source.admit(", ".join(ignored), is_all=not has_effect)

    return run


def item(words: Words) -> Run:
    words.choice("replace")
    in_block = words.choice("block", "entity") == "block"
    at, select = (words.position(), None) if in_block else (None, required(targets(words)))
    slot, _, stack = words.next(), words.choice("with"), words.next().removeprefix("minecraft:")
    name = stack.partition("[")[0]
    if name not in words.ids.items:
        raise BadSyntax(f"Unknown item 'minecraft:{name}'")
    count = words.whole(1, 99) if words.left else 1
    stack += f" {count}"
    is_food = slot.startswith(("villager.", "mob.inventory.")) and name in FOOD_POINTS

    def run(source: Source) -> None:
        if select:
            mobs = select(source)
            for mob in mobs:
                mob.data[slot] = stack
                mob.food += FOOD_POINTS[name] * count if is_food and mob.kind == "villager" else 0
            if not any(it.kind == "villager" if is_food else slot == "armor.head" and it.hostile for it in mobs):
                source.admit("equipment")
                return
            _report(source, "item.entity.set.success", f"Replaced a slot on {{}} with [{name}]", mobs, "entities")
        elif at:
            where, contents = "{}, {}, {}".format(*at(source)), source.world.contents(at(source))
            if contents is None:
                raise Failure("commands.item.target.not_a_container", f"Target position {where} is not a container")
            contents[slot] = stack
            source.tell("item.block.set.success", f"Replaced a slot at {where} with [{name}]")

    return run
