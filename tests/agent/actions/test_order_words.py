"""Any order can be put in plain words: a raw command, a refused action, or one from a released journal."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest

from utilityagent.actions.menu import ACTIONS
from utilityagent.journal.parts import Order
from utilityagent.messages import orders
from utilityagent.messages.orders import deed_and_reason, in_plain_words
from utilityagent.minecraft.commands.verbs import VERBS
from utilityagent.util.codec import decode, encode

COMMANDS = [
    ("fill ~ ~ ~ ~2 ~ ~2 minecraft:oak_planks", {"blocks": 9}, "Place 9 blocks of oak planks"),
    ("setblock 1 2 3 air", {}, "Clear away a block"),
    ("clone 0 0 0 1 1 1 5 5 5", {"blocks": 8}, "Copy 8 blocks"),
    ("summon iron_golem", {}, "Summon an iron golem"),
    ("summon sheep 3", {}, "Summon 3 sheep"),
    ("effect give @e[type=villager] regeneration", {"creatures": 4}, "Give regeneration to 4 villagers"),
    ("effect clear @e[type=cow]", {}, "Take all effects from each cow"),
    ("execute as @e[type=zombie] run kill @s", {}, "Kill each zombie"),
    ("tp @n[type=cat] ~ ~ ~", {}, "Move a cat"),
    ("damage @e[type=pig] 2", {"creatures": 2}, "Hurt 2 pigs"),
    ("attribute @n[type=cow] max_health base set 40", {}, "Change the max health of a cow"),
    ("data merge entity @n {NoAI:1b}", {}, "Alter a creature"),
    ("item replace block 1 2 3 container.0 with bread 3", {}, "Give bread to a container"),
    ("particle heart", {}, "Show some particles"),
    ("playsound block.bell.use", {}, "Play a sound"),
    ("say hello", {}, "Say something in chat"),
    ("place feature oak", {}, "Place an oak, as the game would grow it"),
    ("setblock 1 2 3 chain", {}, "Place a block of iron chain"),
    ("op \xa7cSteve", {}, 'Run the command "op cSteve"'),
]


@pytest.mark.parametrize(("text", "forecast", "words"), COMMANDS)
def test_a_raw_command(text, forecast, words):
    assert in_plain_words(Order(text, forecast=forecast)) == words


def test_no_verb_or_action_lacks_words():
    assert set(VERBS) <= {word for text, _, _ in COMMANDS for word in text.split()}
    assert set(orders._DEEDS) == {it.name for it in ACTIONS}


def test_an_action_that_was_stored_without_words():
    stored = encode(Order("build_wall()", ["fill 0 0 0 9 1 0 cobblestone", "setblock 0 3 0 air"]))
    assert "words" not in stored
    assert in_plain_words(decode(Order, stored)) == "Build a wall around the village, with cobblestone"
    assert in_plain_words(Order("heal(creature: iron_golem)", refusal="No.")) == "Heal the hurt (creature: iron golem)"
    assert in_plain_words(Order("ring_bell()")) == "Ring bell"


def test_stored_words_come_first():
    assert in_plain_words(decode(Order, encode(Order("cure()", words="Cure Ann")))) == "Cure Ann"


def test_the_deed_and_the_reason_can_be_told_apart():
    order = Order("build_pen()", words="Build a pen to the north, to keep animals safe")
    assert deed_and_reason(order) == ("build a pen to the north", "to keep animals safe")
    assert deed_and_reason(Order("wait()")) == ("wait, and change nothing today", "")
