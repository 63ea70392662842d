"""Checks of reading, touching and restoring creatures, and of the events that tell what became of them."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Sequence

from utilityagent.server.paper_checks import Verdict
from utilityagent.server.selftest.bench import Bench, require
from utilityagent.server.selftest.check import check
from utilityagent.server.selftest.litter import TAG
from utilityagent.util.geometry import block_of, shifted
from utilityagent.world.host import Entity

_TRADER = 'Xp:12,VillagerData:{profession:"minecraft:librarian",level:2,type:"minecraft:plains"}'
_KNOWN = _TRADER + ",Health:8.0f,CustomName:'\"Selftest\"'"
_KNOWN_READS = {
    "kind": "villager",
    "health": 8,
    "max_health": 20,
    "hostile": False,
    "baby": False,
    "profession": "librarian",
}
_KNOWN_MARKS = ["mindless", "named", "tagged", "traded"]
_BITTEN = _TRADER + ",Invulnerable:1b"
"""Or else the sun would burn it."""
_PEACEFUL = None, "Not checked, because there are no monsters on peaceful."
_DYING_TICKS = 25


@check("summon")
def _summon(bench):
    # type: (Bench) -> Verdict
    cow = bench.summon("cow")
    require(block_of(cow.position) == bench.box.center, "The creature is not where it was summoned.")
    _require_reading(cow, ["mindless", "tagged"])
    require([it.id for it in bench.host.entities()] == [cow.id], "The space does not hold just the one creature.")
    return True, "It makes one creature, in the place and with the data asked for."


@check("reading a villager")
def _villager(bench):
    # type: (Bench) -> Verdict
    _require_reading(bench.summon("villager", _KNOWN), _KNOWN_MARKS, **_KNOWN_READS)
    return True, "Its health and profession are read, and so are the name, tag and trades that spare it."


@check("reading a monster")
def _monster(bench):
    # type: (Bench) -> Verdict
    if bench.host.roll_call().difficulty == "peaceful":
        return _PEACEFUL
    _require_reading(bench.summon("zombie_villager", _BITTEN), ["invulnerable", "persistent", "traded"], hostile=True)
    return True, "A zombie villager is read as hostile, and as one that was traded with."


@check("selectors")
def _selectors(bench):
    # type: (Bench) -> Verdict
    cow = bench.summon("cow")
    heard = bench.host.ask(["execute as %s if entity @s[tag=%s]" % (cow.id, tag) for tag in (TAG, "!" + TAG)])
    passed = [any(not it.failed for it in feedback.messages) for feedback in heard]
    require(passed == [True, False], "The server did not say rightly whether a creature has a tag.")
    return True, "The server says whether a creature matches one."


@check("effect")
def _effect(bench):
    # type: (Bench) -> Verdict
    villager = bench.summon("villager", "Health:8.0f")
    bench.do("effect give @n[type=villager] instant_health 1 1")
    bench.soon(lambda: bench.creature(villager.id).health != villager.health)
    _require_reading(bench.creature(villager.id), health=16)
    return True, "Instant health heals by the amount that we expect."


@check("damage")
def _damage(bench):
    # type: (Bench) -> Verdict
    villager = bench.summon("villager")
    bench.do("damage @n[type=villager] 4")
    _require_reading(bench.creature(villager.id), health=16)
    return True, "It takes the health asked for."


@check("attribute")
def _attribute(bench):
    # type: (Bench) -> Verdict
    villager = bench.summon("villager")
    bench.do("attribute @n[type=villager] max_health base set 30")
    _require_reading(bench.creature(villager.id), max_health=30)
    return True, "It sets the maximum health."


@check("tp")
def _teleport(bench):
    # type: (Bench) -> Verdict
    villager, there = bench.summon("villager"), shifted(bench.box.center, (2, 0, 2))
    bench.do("tp @n[type=villager] ~2 ~ ~2")
    bench.wait(2)
    require(block_of(bench.creature(villager.id).position) == there, "The creature is not where it was sent.")
    return True, "It moves a creature, which stays there."


@check("kill")
def _kill(bench):
    # type: (Bench) -> Verdict
    bench.summon("cow")
    bench.do("kill @n[type=cow]")
    bench.wait(_DYING_TICKS)
    left = sorted({it.kind for it in bench.read().entities})
    require(not left, "After a cow was killed, there was still: %s." % ", ".join(left))
    return True, "The creature dies, and its drops are removed, so that undo cannot double them."


@check("data")
def _cure(bench):
    # type: (Bench) -> Verdict
    if bench.host.roll_call().difficulty == "peaceful":
        return _PEACEFUL
    patient = bench.summon("zombie_villager", _BITTEN)
    bench.do("data merge entity @n[type=zombie_villager] {ConversionTime:1}")
    require(bench.soon(lambda: not bench.entity(patient.id)), "The zombie villager was not cured.")
    into = [it.into for it in bench.host.news().events if (it.type, it.id) == ("converted", patient.id)]
    require(len(into) == 1, "No event said who the zombie villager became, so it would count as a stranger.")
    _require_reading(bench.creature(into[0]), ["traded"], kind="villager", profession="librarian")
    return True, "It cures a zombie villager, who keeps the trades, and an event says who it became."


@check("events")
def _events(bench):
    # type: (Bench) -> Verdict
    cow = bench.summon("cow")
    bench.do("damage @n[type=cow] 4", "kill @n[type=cow]")
    heard = [(it.type, it.cause, it.amount) for it in bench.host.news().events if it.id == cow.id]
    bench.transcript += ["event -> %s, by %s, %s" % it for it in heard]
    wanted = [("spawned", "command", 0), ("hurt", "generic", 4), ("died", "generic_kill", 0)]
    missing = [it[0] for it in wanted if heard.count(it) != 1]
    require(not missing, "These did not arrive once each, with their causes: %s." % ", ".join(missing))
    return True, "A spawn, an injury and a death each arrive, with their causes."


@check("undo of a summons and a move")
def _undo_summons(bench):
    # type: (Bench) -> Verdict
    villager = bench.summon("villager")
    bench.do("tp @n[type=villager] ~2 ~ ~2")
    bench.undo()
    require(bench.creature(villager.id).position == villager.position, "A creature that was moved is not back.")
    cow = bench.summon("cow")
    bench.undo()
    require(not bench.entity(cow.id), "A creature that was summoned is still there.")
    return True, "One that was moved goes back, and one that was summoned goes away."


@check("undo of a death")
def _undo_death(bench):
    # type: (Bench) -> Verdict
    villager = bench.summon("villager", _KNOWN)
    bench.do("kill @n[type=villager]")
    bench.undo()
    bench.wait(_DYING_TICKS)  # It must outlast its own corpse.
    revived = bench.entity(villager.id)
    require(revived, "A villager that was killed did not come back under its own id.")
    _require_reading(revived or villager, _KNOWN_MARKS, position=villager.position, **_KNOWN_READS)
    return True, "A villager comes back with its id, name, health, profession and experience."


def _require_reading(entity, marks=(), **wanted):
    # type: (Entity, Sequence[str], Any) -> None
    """Another plugin may add marks."""
    read = [(name, getattr(entity, name), value) for name, value in sorted(wanted.items())]
    wrong = ["%s is %s, and not %s" % it for it in read if it[1] != it[2]]
    wrong += ["it is not seen to be %s" % mark for mark in marks if mark not in entity.marks]
    require(not wrong, "As the %s is read, %s." % (entity.kind, "; ".join(wrong)))


CHECKS = [_summon, _villager, _monster, _selectors, _effect, _damage, _attribute, _teleport, _kill, _cure, _events]
CHECKS += [_undo_summons, _undo_death]
