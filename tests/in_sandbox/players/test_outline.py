"""An outline shows what approval would really do."""

import pytest
from lab_support import Scripted, snapshot

from utilityagent.agent.day import approve
from utilityagent.minecraft.blocks import block_id
from utilityagent.server.players.outline import ADDED, MOST_GHOSTS, TAKEN, Ghost, outline_of
from utilityagent.util.geometry import block_of, distance

EYE = (0.5, 64, 0.5)


@pytest.fixture
def village(tmp_path):
    made = Scripted(tmp_path, "village.radius=32", "village.height=12", "agent.approval=true")
    with made.model:
        yield made


@pytest.mark.parametrize("action", ["build_wall", "build_house", "build_farm", "light_up"])
def test_its_ghosts_are_the_blocks_that_approval_then_changes(village, action):
    village.do({"action": action})
    before, journal = village.village.look(), (village.folder / "journal.jsonl").read_bytes()
    world = snapshot(village.world, village.box)
    outline = outline_of(village.village, EYE)
    assert (snapshot(village.world, village.box), (village.folder / "journal.jsonl").read_bytes()) == (world, journal)
    approve(village.village, 1)
    now = {at: block_id(village.world.block(at)) for at in village.box.positions()}
    changed = {at: "barrier" if it == "air" else it for at, it in now.items() if it != block_id(before.block(at))}
    assert changed and {it.at: it.block for it in outline.ghosts} == changed


def test_what_a_player_has_built_since_is_left_out_and_what_goes_is_red(village):
    zombie = village.world.spawn("zombie", (9.5, 64, -9.5))
    village.do("fill 5 64 5 6 64 5 stone", "setblock 8 63 8 air", "kill @e[type=zombie]", "summon pig 3 64 7")
    village.world.set_block((6, 64, 5), "bookshelf")
    outline = outline_of(village.village, EYE)
    assert outline.ghosts == [Ghost((5, 64, 5), "stone"), Ghost((8, 63, 8), "barrier")]
    still = {block_of(it.at): it.color for it in outline.dots if not it.follows}
    assert still == {(5, 65, 5): ADDED, (8, 64, 8): TAKEN, (3, 64, 7): ADDED, (3, 65, 7): ADDED}
    assert {(it.follows, it.color) for it in outline.dots if it.follows} == {(zombie.id, TAKEN)}


def test_of_a_huge_plan_the_nearest_part_is_drawn(village):
    village.do("fill -30 74 -30 30 74 30 glass")
    outline = outline_of(village.village, (30, 64, 30))
    assert (len(outline.ghosts), len(outline.blocks)) == (MOST_GHOSTS, 61 * 61)
    left_out = set(outline.blocks) - {it.at for it in outline.ghosts}
    assert max(distance(it.at, (30, 64, 30)) for it in outline.ghosts) <= min(
        distance(at, (30, 64, 30)) for at in left_out
    )
