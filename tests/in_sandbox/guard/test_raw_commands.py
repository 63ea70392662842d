"""Raw commands as a capable model writes them, and the pattern that a model's server is asked to hold them to."""

import json
import re

import pytest
from fake_model import commands
from lab_support import cli, console, snapshot
from samples import data

from utilityagent.agent.undo import days_to_undo, undo
from utilityagent.llm.fallbacks import for_a_grammar
from utilityagent.minecraft.blocks import are_halves, other_half
from utilityagent.minecraft.commands.pattern import PATTERN
from utilityagent.minecraft.commands.verbs import VERBS
from utilityagent.minecraft.features import features_in
from utilityagent.minecraft.heightmaps import HEIGHTMAPS
from utilityagent_lab.scenarios import meadow

SMALL = ("village.radius=16", "village.height=20")
ON_THE_WIRE = for_a_grammar({"pattern": PATTERN})["pattern"]
FARM = [
    "/execute positioned ~6 ~ ~6 positioned over motion_blocking_no_leaves run fill ~-1 ~-1 ~-1 ~1 ~-1 ~1 farmland",
    "/execute positioned ~6 ~ ~6 positioned over ocean_floor run setblock ~ ~-1 ~ oak_slab[type=top,waterlogged=true]",
    "/execute positioned ~-8 ~ ~-8 positioned over world_surface align xz run place feature minecraft:pile_hay ~ ~ ~",
]


def land(*changes):
    world = meadow(0, "1.21.8")
    for change in changes:
        assert "block" in console(world, change)
    return world


def undo_all(village):
    for day in days_to_undo(village.village):
        undo(village.village, day)


def test_a_farm_on_a_knoll_is_built_where_the_game_would_put_it_and_is_undone(scripted):
    knoll = "fill 4 64 4 8 66 8 dirt"
    village, unguarded = scripted(*SMALL, world=land(knoll)), land(knoll)
    before = snapshot(village.world, village.box)
    assert [it.status for it in village.do(*FARM).results] == ["done"] * 3
    assert village.world.block((6, 66, 6)) == "oak_slab[type=top,waterlogged=true]"
    assert village.world.block((-8, 64, -8)) == "hay_block[axis=y]"
    for text in FARM:
        console(unguarded, f"execute positioned 0 64 0 run {text[1:]}")
    assert snapshot(village.world, village.box) == snapshot(unguarded, village.box)
    undo_all(village)
    assert snapshot(village.world, village.box) == before


@pytest.mark.parametrize("heightmap, y", list(zip(sorted(HEIGHTMAPS), (68, 64, 68, 69), strict=True)))
def test_the_sandbox_knows_each_heightmap(heightmap, y):
    world = land("setblock 0 63 0 water", "setblock 0 67 0 oak_leaves", "setblock 0 68 0 snow")
    said = console(world, f"execute positioned 0 0 0 positioned over {heightmap} run setblock ~1 ~ ~ glass")
    assert said == f"Changed the block at 1, {y}, 0"


def test_every_feature_grows_on_its_own_ground_and_is_undone(scripted):
    beds = ["fill -7 63 -7 -3 63 7 podzol", *(f"fill {x} 63 -7 {x} 63 7 water" for x in (2, 4, 6))]
    village = scripted(*SMALL, world=land(*beds))
    before = village.world.grid(village.box)
    for name in features_in(village.world.ids):
        (result,) = village.do(f"place feature {name} ~ ~ ~").results
        assert result.status == "done", name
        undo_all(village)
        assert village.world.grid(village.box).changes_since(before) == [], name


def test_as_in_the_game_no_pile_lies_on_the_floor_of_a_superflat_world():
    world = land("fill -4 -60 -4 4 -58 4 air")
    assert console(world, "place feature pile_hay 0 -60 0") == "Failed to place feature"


def test_the_pattern_allows_every_good_command_and_every_verb():
    good = [it["command"].strip() for it in data("commands.jsonl") if it["verdict"] in ("ok", "confine")] + FARM
    assert [text for text in good if not re.search(PATTERN, text)] == []
    assert [text for text in good if not re.search(ON_THE_WIRE, json.dumps(text, ensure_ascii=False)[1:-1])] == []
    assert set(VERBS) <= {text.lstrip("/").split()[0] for text in good}


@pytest.mark.parametrize(
    "text",
    [
        "/farm wheat",
        "/op me",
        "/execute as @e run op me",
        "/fill ~0 ~0 ~0 wheat",
        "/setblock <x> <y> <z> cobblestone",
        "/summon Villager",
        "/summon cow 3",
        "/effect @e[type=cow] speed",
        "]",
        '/say a bare " would end the JSON string',
    ],
)
def test_the_pattern_rules_out_what_small_models_get_wrong(text):
    assert not re.search(ON_THE_WIRE, text)


def test_the_pattern_has_nothing_for_which_llama_cpp_would_drop_it():
    assert ON_THE_WIRE[0] + ON_THE_WIRE[-1] == "^$"
    assert not re.search(r"\(\?|\\[dswbDSWB]", ON_THE_WIRE)


def items_asked_for(request):
    return request["body"]["response_format"]["json_schema"]["schema"]["properties"]["commands"]["items"]


def test_a_reply_that_the_server_did_not_hold_to_the_pattern_is_still_mended(scripted):
    village = scripted(*SMALL, world=land())
    day = village.do("summon Cow 2", "/op me")
    assert items_asked_for(village.model.requests[1])["pattern"] == ON_THE_WIRE
    assert [it.status for it in day.results] == ["done", "done", "refused"]


def test_a_server_that_rejects_the_pattern_still_gets_the_rest_of_the_schema(scripted):
    village = scripted(*SMALL, "agent.compiler=commands", world=land())
    rejection = {"status": 400, "body": {"error": {"message": "Invalid schema: 'pattern' is not permitted."}}}
    assert village.day(rejection, commands("/summon cow")).outcome == "acted"
    assert items_asked_for(village.model.requests[2]) == {"type": "string"}


def test_the_original_preset_tells_of_commands_and_a_farm_and_sends_no_pattern(scripted):
    village = scripted(*SMALL, "preset=original", world=land())
    assert village.day(commands("/summon cow")).outcome == "acted"
    assert "through Minecraft commands" in village.model.prompts[0] and "a farm" in village.model.prompts[0]
    assert "pattern" not in json.dumps(village.model.requests)


def test_half_a_bed_a_door_or_a_tall_plant_is_completed_or_refused(scripted):
    village = scripted(*SMALL, world=land("setblock 9 64 8 bricks"))
    pair = ["setblock 7 64 7 white_bed[facing=east,part=foot]", "setblock 8 64 7 white_bed[facing=east,part=head]"]
    lone = ["setblock 5 64 5 red_bed[part=foot]", "setblock 3 64 3 oak_door", "setblock 1 64 1 sunflower"]
    day = village.do(*pair, *lone, "setblock 9 64 9 red_bed", "fill -3 64 3 -3 65 3 oak_door")
    assert (len(day.orders), day.blocks_changed) == (10, 8)
    for at in ((7, 64, 7), (5, 64, 5), (3, 64, 3), (1, 64, 1)):
        state = village.world.block(at)
        assert are_halves(at, state, village.world.block(other_half(at, state))), state
    blocked, doubled = (it.message for it in day.results if it.status == "refused")
    assert "people made" in blocked and "which is taken" in doubled
    assert (
        "one half"
        in json.loads(cli("check", "--center", "0,64,0", "--jsonl", stdin=json.dumps({"command": lone[1]})).stdout)[
            "reason"
        ]
    )
