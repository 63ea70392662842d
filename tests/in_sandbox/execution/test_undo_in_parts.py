"""A large step is taken back over several ticks."""

import pytest
from lab_support import console, snapshot

from utilityagent.agent.undo import undo
from utilityagent.journal.records import Undone
from utilityagent.util.errors import OffLimits, Stopped
from utilityagent.util.geometry import Box
from utilityagent.world.claims import Claim

FILL = "/fill 2 70 2 11 73 11 stone"


def between_parts(village, monkeypatch, interfere):
    """Gives the size of each part, as they come."""
    host, sizes = village.village.host, []
    apply = host.apply

    def interfering(scope, fingerprint, edits):
        interfere(len(sizes))
        receipt = apply(scope, fingerprint, edits)
        sizes.extend([len(edits)] if receipt else [])
        return receipt

    monkeypatch.setattr(host, "apply", interfering)
    return sizes


def test_a_block_that_a_player_changes_between_two_parts_is_left(scripted, monkeypatch):
    village = scripted("agent.compiler=commands")
    village.do(FILL)
    sizes = between_parts(
        village, monkeypatch, lambda done: done == 2 and console(village.world, "setblock 5 73 5 bricks")
    )
    assert undo(village.village, 1) == Undone(day=1, blocks=399, blocks_left=1)
    assert (sizes, village.world.block((5, 73, 5))) == ([64, 64, 64, 64, 64, 63, 16], "bricks")


def test_an_undo_that_stopped_between_two_parts_carries_on_and_blames_nobody(scripted, monkeypatch):
    village = scripted("agent.compiler=commands")
    before = snapshot(village.world, village.box)
    village.do(FILL)

    def stop(done):
        if done == 3:
            raise Stopped()

    between_parts(village, monkeypatch, stop)
    with pytest.raises(Stopped):
        undo(village.village, 1)
    monkeypatch.undo()
    village.restart()
    assert undo(village.village, 1) == Undone(day=1, blocks=400 - 3 * 64)
    assert snapshot(village.world, village.box) == before


def test_a_claim_that_is_made_between_two_parts_holds_the_rest(scripted, monkeypatch):
    village = scripted("agent.compiler=commands")
    village.do(FILL)
    corner = Claim("Towny", "Riverside", Box(11, 73, 11, 11, 73, 11))
    sizes = between_parts(village, monkeypatch, lambda done: None)
    village.village.host.claims = lambda: [corner] if len(sizes) >= 2 else []
    with pytest.raises(OffLimits, match="Towny/Riverside"):
        undo(village.village, 1)
    assert sizes == [64, 64]
