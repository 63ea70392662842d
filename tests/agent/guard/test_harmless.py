"""What may be done to a creature without `guard.allow-harm`."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from samples import entity, refusal, rule, view

VILLAGE = view(entities=[entity("villager", 2, 0, 15), entity("zombie", 4, 0, 15), entity("zombie_villager", 6, 0, 15)])
VILLAGER, ZOMBIE, PATIENT = ("@n[type=%s]" % it.kind for it in VILLAGE.entities)
WEIGHTED = "{attribute_modifiers:[{type:movement_speed,amount:-1}]}"


@pytest.mark.parametrize(
    "text",
    ["execute as @e[type=villager] run data merge entity @s {NoAI:1b,Invulnerable:1b}"]
    + [
        "data merge entity %s {%s}" % (VILLAGER, nbt)
        for nbt in """NoAI:1 NoAI:0.5f Invulnerable:true NoGravity:1b Sitting:1b AgeLocked:1b Age:-24000 Age:2000000000
        AbsorptionAmount:999f CanPickUpLoot:0b DeathTime:19s KeyOfALaterVersion:1b
        VillagerData:{profession:"minecraft:nitwit"} attributes:[{id:max_health,base:1024}]
        active_effects:[{id:resistance,amplifier:-1b}] active_effects:[{id:luck,hidden_effect:{id:wither}}]""".split()
        + ["ArmorItems:[{id:iron_boots,components:%s}]" % WEIGHTED]
    ]
    + ["effect give %s %s" % (VILLAGER, it) for it in ("slowness", "health_boost", "resistance 9 4", "speed 9 99")]
    + [
        "attribute %s %s" % (VILLAGER, it)
        for it in (
            "movement_speed base set 0",
            "max_health base set 40",
            "follow_range base reset",
            "armor base set -1",
        )
    ]
    + ["item replace entity %s armor.feet with iron_boots[attribute_modifiers=[{amount:-1}]]" % VILLAGER]
    + ["summon villager 1 64 5 {%s}" % it for it in ("NoAI:1b", "Age:-2000000000", "Motion:[0.0,0.1,0.0]", "Health:1f")]
    + ["summon oak_boat 2 64 0", "summon armor_stand 1 64 5 {Passengers:[{id:cow}]}", "setblock 1 64 5 cobweb"]
    + ["effect give %s strength" % ZOMBIE, "data merge entity %s {Health:20f}" % ZOMBIE]
    + ["item replace entity %s weapon with iron_sword" % ZOMBIE, "attribute %s armor base set 30" % ZOMBIE]
    + ["tp %s 3 64 0" % ZOMBIE, "setblock 1 64 5 sweet_berry_bush"]
    + ["kill " + PATIENT, "effect give %s slowness infinite" % PATIENT, "data merge entity %s {NoAI:1b}" % PATIENT],
)
def test_what_is_not_known_to_be_harmless_is_for_experiments(text):
    assert "guard.allow-harm" in refusal(text, VILLAGE)
    assert len(rule(text, VILLAGE, "guard.allow-harm=true").steps) == 1


@pytest.mark.parametrize(
    "text",
    [
        "data merge entity %s {Health:20f,NoAI:0b,Fire:0s,Age:0,CustomName:Ada}" % VILLAGER,
        "effect give %s resistance 600 3" % VILLAGER,
        "effect clear " + VILLAGER,
        "attribute %s armor base set 10" % VILLAGER,
        "item replace entity %s villager.0 with bread 3" % VILLAGER,
        "summon villager 1 64 5 {Age:-24000,active_effects:[{id:regeneration,amplifier:1b}]}",
        "summon armor_stand 1 64 5 {NoGravity:1b,Invulnerable:1b}",
        "kill " + ZOMBIE,
        "tp %s 9 64 9" % ZOMBIE,
        "effect give %s slowness 60 5" % ZOMBIE,
        "effect give %s weakness" % PATIENT,
        "data merge entity %s {ConversionTime:100}" % PATIENT,
    ],
)
def test_care_needs_no_setting(text):
    assert len(rule(text, VILLAGE).steps) == 1


def test_a_caretaker_cures_a_zombie_villager_whom_someone_knew_but_not_one_that_is_being_kept():
    cure = "data merge entity @n {ConversionTime:1}"
    for marks in (["traded"], ["named", "persistent"]):
        village = view(entities=[entity("zombie_villager", 2, 0, marks=marks)])
        assert len(rule(cure, village, "preset=caretaker").steps) == 1
        assert "spare-creatures" in refusal(cure, village)
        assert "spare-creatures" in refusal(
            "data merge entity @n {ConversionTime:1,Glowing:1b}", village, "preset=caretaker"
        )
    for marks in (["persistent"], ["named", "riding"], ["mindless", "named"]):
        village = view(entities=[entity("zombie_villager", 2, 0, marks=marks)])
        assert "spare-creatures" in refusal(cure, village, "preset=caretaker")
