# -*- coding: utf-8 -*-
"""The guard's judgment of a command by its text."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from samples import IDS, data, guard

from utilityagent.minecraft.commands import parse
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import BadInput, Refusal
from utilityagent.util.geometry import Box

CENTER = (100, 64, -200)
BOUNDS = Box.around(CENTER, 48, 24)
DEFAULT = guard()
CORPUS = data("commands.jsonl")


def judge(text, by=DEFAULT):
    try:
        vetted = by.vet(text, CENTER, BOUNDS)
    except Refusal as refusal:
        return refusal.verdict, "%s" % refusal, None
    return vetted.verdict, vetted.texts(), vetted.confined.box


@pytest.mark.parametrize(
    "label, count, verdicts",
    [
        ("ok", 105, {"ok"}),
        ("denied", 86, {"denied"}),
        ("confine", 29, {"confined"}),
        ("invalid", 87, {"invalid", "denied", "mended"}),
    ],
)
def test_the_corpus(label, count, verdicts):
    samples = [sample for sample in CORPUS if sample["verdict"] == label]
    assert len(samples) == count
    for sample in samples:
        verdict, texts, box = judge(sample["command"])
        assert verdict in verdicts, (sample["command"], texts)
        assert "box" not in sample or list(box) == sample["box"], sample["command"]
        if verdict == "mended" and "mended" in sample:
            assert texts == judge(sample["mended"])[1]


def test_what_would_run_needs_no_further_change():
    for sample in CORPUS:
        verdict, texts, _ = judge(sample["command"])
        for text in texts if verdict in ("ok", "mended", "confined") else ():
            assert judge(text)[:2] == ("ok", [text]), sample["command"]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("summon cow ~1 ~ ~ 2", ["summon cow 101.5 64.0 -199.5"] * 2),
        ("summon cow 3", ["summon cow 100.5 64.0 -199.5"] * 3),
        ("summon cow 2 ~1 ~ ~", ["summon cow 101.5 64.0 -199.5"] * 2),
        ("summon cow ~ ~ ~ {Age:0} 2", ["summon cow 100.5 64.0 -199.5 {Age:0}"] * 2),
        ("summon cow {Age:0}", ["summon cow 100.5 64.0 -199.5 {Age:0}"]),
        ("setblock ~\u22123 ~ ~\u20134 stone", ["setblock 97 64 -204 stone"]),
        ("setblock ~  ~ ~ stone", ["setblock 100 64 -200 stone"]),
        ("setblock ~~1~ grass_path", ["setblock 100 65 -200 dirt_path"]),
        ('setblock ~ ~ ~ wheat["age"=1] # grow', ["setblock 100 64 -200 wheat[age=1]"]),
    ],
)
def test_mends(text, expected):
    assert judge(text)[:2] == ("mended", expected)


@pytest.mark.parametrize(
    "text, reason",
    [
        ("setblock ~ ~ ~ lava", "guard.allow-harm"),
        ("summon zombie", "guard.allow-harm"),
        ("summon pig ~ ~ ~ {Passengers:[{id:creeper}]}", "guard.allow-harm"),
        ("summon pig ~ ~ ~ {'Passengers':[{'id':'Minecraft:TNT'}]}", "never allowed"),
        ("summon pig ~ ~ ~ {Passengers:[{}]}", "never allowed"),
        ("summon cat ~ ~ ~ {active_effects:[{id:levitation}]}", "out of the village"),
        ("summon wolf ~ ~ ~ {AngryAt:[I;1,2,3,4]}", "AngryAt"),
        ("summon minecart ~ ~ ~ {DisplayState:{Name:command_block}}", "never allowed"),
        ("setblock ~ ~ ~ chest{Items:[{id:shulker_box,components:{container:[{item:{id:tnt}}]}}]}", "never allowed"),
        ("setblock ~ ~ ~ oak_sign{front_text:{messages:[{text:a,click_event:{action:run_command}}]}}", "click_event"),
        ("""setblock ~ ~ ~ oak_sign{a:'{"\\\\\\\\u005cu0063lickEvent":1}'}""", "Click events"),
        ("""setblock ~ ~ ~ oak_sign{a:'{"nbt":"x","storage":"y","interpret":true}'}""", "Click events"),
        ("""setblock ~ ~ ~ oak_sign{"click\\x45vent":1}""", "backslash"),
        ("data merge entity @n[type=creeper,distance=..9] {ExplosionRadius:0x7f}", "limit for ExplosionRadius"),
        ("data merge entity @n[type=cow,distance=..9] {Pos:[0.0,0.0,0.0]}", "Pos"),
        ("execute at @e[type=cow,distance=..5] run setblock ^ ^ ^1 stone", "^ cannot be checked"),
        ("execute positioned ~40 ~ ~ run setblock ~9 ~ ~ stone", "outside the village"),
        ("execute if block 0 0 0 stone run say hi", "outside the village"),
        ("execute if entity @a run say hi", "player"),
        ("fill ~40 ~ ~40 ~55 ~3 ~55 glass hollow", "outside the village"),
        ("place feature oak ~45 ~ ~", "outside the village"),
        ("place feature lake_lava", "features that may be placed"),
        ("execute as @e[type=cow] run tp @e[type=pig]", "Only one entity"),
        ("summon cow (3, 64, 5)", "Expected a coordinate"),
        ("say \xa7kfake", "formatting characters"),
        ("say " + "a" * 33000, "32 kB"),
        ("summon cow ~ ~ ~ " + "{a:" * 65 + "1" + "}" * 65, "limit of 64"),
        ("execute " + "positioned ~ ~ ~ " * 65 + "run say hi", "limit of 64"),
        ("execute run " * 65 + "say hi", "limit of 64"),
    ],
    ids=lambda value: value[:40].encode("ascii", "replace").decode("ascii"),
)
def test_refusals_give_their_reason(text, reason):
    verdict, message, _ = judge(text)
    assert verdict in ("denied", "invalid")
    assert reason in message


def test_a_command_that_reaches_around_each_creature_keeps_clear_of_the_edge():
    verdict, _, box = judge("execute at @e[type=villager] run fill ~-3 ~ ~-3 ~3 ~2 ~3 air replace cactus")
    assert verdict == "confined"
    assert BOUNDS.encloses(box)


def test_empty_nbt_on_a_block_is_no_nbt():
    assert parse("setblock ~ ~ ~ chest{}", IDS) == parse("setblock ~ ~ ~ chest", IDS)


def test_text_stays_text():
    assert judge("say Zoë 村人 😀 told @a")[1] == ["say Zoë 村人 😀 told a"]
    name = parse("""summon cow ~ ~ ~ {CustomName:'"It\\'s 😀"'}""", IDS).command
    assert parse(name.text(), IDS).command.get("nbt") == {"CustomName": '"It\'s 😀"'}


@pytest.mark.parametrize(
    "setting, text, verdict",
    [
        ("guard.allow-harm=true", "summon zombie", "ok"),
        ("guard.allow-harm=true", "summon wither", "denied"),
        ("guard.allow-valuables=false", "setblock ~ ~ ~ deepslate_diamond_ore", "denied"),
        ("guard.allow-valuables=false", "summon villager ~ ~ ~ {Offers:{Recipes:[]}}", "denied"),
        ("guard.allow-valuables=false", "item replace block ~ ~ ~ container.0 with bread", "denied"),
        ("guard.allow-valuables=false", "summon villager", "ok"),
        ("preset=caretaker", "setblock ~ ~ ~ diamond_block", "denied"),
        ("guard.refuse=[teleport]", "tp @n[type=cow,distance=..9] ~ ~ ~", "denied"),
        ("guard.refuse=[minecraft:cat]", "summon pig ~ ~ ~ {Passengers:[{id:cat}]}", "denied"),
    ],
)
def test_admins_can_tighten_and_loosen(setting, text, verdict):
    assert judge(text, guard(setting))[0] == verdict


def test_a_misspelled_refusal_is_an_error():
    with pytest.raises(BadInput, match="Did you mean iron_golem"):
        guard("guard.refuse=[iron_gollem]")


def test_ids_follow_the_servers_version():
    assert parse("setblock ~ ~ ~ chain", Ids("1.21.9")).command.text() == "setblock ~ ~ ~ iron_chain"
    assert parse("summon copper_golem", Ids("26.2")).mends == []
    with pytest.raises(Refusal, match=r"no entity called copper_golem in 1\.21\.8"):
        parse("summon copper_golem", Ids("1.21.8"))


def test_whoever_refuses_an_action_is_led_to_the_menu():
    with pytest.raises(BadInput, match="leave it out of agent"):
        guard("guard.refuse=[build_wall]")
