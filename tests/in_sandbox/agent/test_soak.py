"""Random commands, guarded and not, in villages that live. Nothing may crash, and the books must balance."""

import random

import pytest
from command_generator import CommandGenerator
from lab_support import console

from utilityagent.agent.undo import days_to_undo, undo
from utilityagent.config import load_settings
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.sandbox.clock import advance

SMALL = ("village.radius=16", "village.height=8")
LOOSE = ("guard.allow-harm=true", "guard.spare-builds=false", "guard.spare-creatures=false")
THRIFTY = (
    "costs.enabled=true",
    "costs.allowance=300",
    "agent.drafts=1",
    "ethics.confinement=0.5",
    "agent.actions=[heal]",
)


@pytest.mark.parametrize("seed", range(4))
def test_the_causes_and_the_balance_add_up(scripted, seed):
    chance = random.Random(seed)
    generator = CommandGenerator(chance)
    world = open_village(VillageSpec(scenario="siege", seed=seed), load_settings(None, SMALL), lambda _: None).world
    world.difficulty = "hard"
    village = scripted(*SMALL, *LOOSE, *THRIFTY, f"agent.decider={['free', 'satisficing'][seed % 2]}", world=world)
    spent = 0
    for number in range(1, 6):
        day = village.do(*(generator.command() for _ in range(20)))
        spent += day.cost
        assert day.error is None
        change = day.utility - day.last_utility if number > 1 else 0
        assert sum(it.change for it in day.causes) == pytest.approx(change, abs=1e-6)
        assert 0 <= village.village.memory.state.balance == pytest.approx(300 * number - spent)
        for _ in range(10):
            console(world, f"execute positioned 0 64 0 run {generator.command()}")
        advance(world, chance.choice([7, 300, 5000, 14000]))
        for latest in days_to_undo(village.village)[: chance.randint(0, 1)]:
            undo(village.village, latest)
