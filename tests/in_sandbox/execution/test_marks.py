"""Creatures that a player or another plugin cares about are spared, and the agent's own marks spare nothing."""

import re

import nbtlib
import pytest
from lab_support import console

from utilityagent.agent.undo import undo
from utilityagent.journal.records import Undone
from utilityagent.minecraft.ids import Ids
from utilityagent_lab.saves.mobs import read_mobs

RAW = "agent.compiler=commands"
HARM = "guard.allow-harm=true"
MARKED = [
    ("zombie_villager", "Xp:3", ["traded"]),
    ("zombie_villager", "Xp:0", []),
    ("zombie", "PersistenceRequired:1b", ["persistent"]),
    ("cat", "PersistenceRequired:1b", []),  # The game gives this to every animal that it puts in a village.
    ("pillager", "NoAI:1b,Invulnerable:1b", ["invulnerable", "mindless"]),
    ("pillager", 'Tags:["guard"]', ["tagged"]),
    ("cow", 'BukkitValues:{"shop:id":7}', ["tagged"]),
    ("cow", "Bukkit.persist:0b", ["unsaved"]),
]


@pytest.mark.parametrize("kind, nbt, marks", MARKED)
def test_a_save_shows_the_marks(scripted, kind, nbt, marks):
    saved = f'{{Entities:[{{id:"minecraft:{kind}",UUID:[I;1,2,3,4],Pos:[9d,64d,9d],{nbt}}}]}}'
    (mob,) = read_mobs(nbtlib.parse_nbt(saved), Ids())
    assert scripted().world.marks(mob) == marks


@pytest.mark.parametrize("kind, nbt, marks", MARKED)
def test_a_marked_creature_is_spared(scripted, kind, nbt, marks):
    village = scripted(RAW, HARM, "village.radius=16")
    console(village.world, f"summon {kind} 9 64 9 {{{nbt}}}")
    (result,) = village.do(f"/kill @e[type={kind},x=9,y=64,z=9,distance=..2]").results
    assert (result.status, "guard.spare-creatures" in result.message) == (
        ("refused", True) if marks else ("done", False)
    )


def test_the_agent_can_free_and_remove_what_it_froze_but_not_what_an_admin_froze(scripted):
    village = scripted(RAW, HARM, "village.radius=16")
    pig = village.world.spawn("pig", (9.5, 64.0, 9.5))
    freeze, move = "/data merge entity @n[type=pig] {NoAI:1b,Invulnerable:1b}", "/tp @n[type=pig] 8 64 8"
    assert [it.status for it in village.do(freeze, move).results] == ["done", "done"]
    village.restart()
    thaw = "/data merge entity @n[type=pig] {NoAI:0b}"
    assert [it.status for it in village.do(thaw, "/tp @n[type=pig] 7 64 8").results] == ["done", "done"]
    pig.switches.append("NoAI")
    assert [it.status for it in village.do(thaw).results] == ["refused"]
    assert [undo(village.village, day).creatures for day in (2, 1)] == [1, 1]
    assert pig.position == (9.5, 64.0, 9.5)


def test_undo_removes_a_summons_that_the_agent_marked_but_not_one_that_picked_something_up(scripted):
    village = scripted(RAW, HARM, "village.radius=16")
    village.do("/summon pig 9 64 9 {NoAI:1b}", "/summon husk 9 64 7")
    assert village.do("/data merge entity @n[type=pig] {Invulnerable:1b}").outcome == "acted"
    village.mobs("husk")[0].switches.append("PersistenceRequired")
    village.mobs("pig")[0].data["BukkitValues"] = "{level:1}"
    assert undo(village.village, 1) == Undone(day=1, creatures=1, creatures_left=1)
    assert (len(village.mobs("pig")), len(village.mobs("husk"))) == (0, 1)


def test_a_summons_is_undone_from_a_journal_that_did_not_record_these_marks(scripted):
    village = scripted(RAW, HARM, "village.radius=16")
    village.do("/summon pig 9 64 9 {NoAI:1b}")
    for path in filter(lambda it: it.is_file(), village.folder.iterdir()):
        text, count = re.subn(r'\["mindless"\]', "[          ]", path.read_text())
        path.write_text(text)
        assert count or path.name != "journal.jsonl"
    village.restart()
    assert undo(village.village, 1) == Undone(day=1, creatures=1)


def test_what_the_game_never_saves_is_never_killed(scripted):
    village = scripted(RAW, HARM, "village.radius=16", "guard.spare-creatures=false")
    console(village.world, "summon pig 9 64 9 {Bukkit.persist:0b}")
    results = village.do("/kill @e[type=pig]").results
    assert [(it.status, "never saves" in it.message) for it in results] == [("refused", True)]
