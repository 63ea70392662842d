"""A server that people live on: their creatures, other plugins, permissions, upgrades and reloads."""

import math

from fake_model import FakeModel, commands
from flat_village import flat_village
from lab_support import console
from stand_in import IDLE, SMALL, Session, operator, using

from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import Box
from utilityagent_lab.runs.journals import days_in
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.sandbox.events import GameEvent

HARM = "guard: {allow-harm: true}\n"
ANYTHING = "guard: {allow-harm: true, spare-creatures: false, spare-builds: false}\n"


def villagers(world):
    return [it for it in world.living() if it.kind == "villager" and max(map(abs, it.position[::2])) < 16]


def test_peoples_creatures_are_spared_and_the_oddities_of_a_world_fail_no_day(tmp_path):
    world = flat_village(0, "1.21.4")
    visitor = world.spawn("player", (-9.5, 64, 9.5))
    visitor.name = "Sam"
    kept = [
        "zombie_villager {Xp:3}",
        "husk {PersistenceRequired:1b}",
        "pillager {NoAI:1b}",
        "pillager {Invulnerable:1b}",
    ]
    kept += ['pillager {Tags:["npc"]}', 'pillager {BukkitValues:{"shop:id":1}}', "pillager {Bukkit.persist:0b}"]
    for x, mob in enumerate([*kept, "zombie_villager {Xp:0}", "husk {}"]):
        console(world, "summon {1} {0} 64 9 {2}".format(x, *mob.split()))
    hostiles = [it for it in world.living() if it.hostile]
    marks = {it.id: it.marks for it in SandboxHost(world, Box.around((0, 64, 0), 16, 4)).entities()}
    copied, sleeper, *_ = villagers(world)
    kills = [f"/kill @e[type={kind}]" for kind in ("zombie_villager", "husk", "pillager")]
    move = "/tp @e[type=villager,x={},y={},z={},sort=nearest,limit=1] 5.5 64 -5.5".format(*sleeper.position)
    script = ["Tidy up.", commands(*kills, move, "/setblock 5 64 5 chest", "/say Good morning")]
    script += ["Rest.", commands("/say Rest")]
    with FakeModel(*script) as model, Session(tmp_path, world, using(model, HARM)) as server:
        paper = server.answers["world"]
        copied.meeting_point, paper.bell_worlds[copied.id] = (0.0, 64.0, 0.0), "the original"
        paper.sleepers[sleeper.id] = sleeper.position
        world.set_block((12, 64, 12), "barrel[facing=up,open=false]")
        paper.damaged_blocks.add((12, 64, 12))
        server.ask("start world 0 64 0", "(to Sam) [UtilityAgent] Good morning")
        server.settle()
        assert sorted(it.position[0] for it in hostiles if it.died_at is not None) == [7.5, 8.5]
        assert sleeper.position == (5.5, 64, -5.5) and world.block((5, 64, 5)).startswith("chest")
        seen = next(it["creatures"] for it in server.records() if "creatures" in it and it["type"] != "undone")
        assert [it["marks"] for it in seen] == [marks[it["id"]] for it in seen]
        assert sum(bool(it["marks"]) for it in seen) == len(kept)

        server.type("setblock 40 80 0 stone")  # In the outskirts, where villagers would otherwise stand frozen.
        server.expect("Changed the block")
        for amount in (math.inf, math.nan):
            world.tell(GameEvent("hurt", "generic", copied, amount=amount))
        server.ask("now", "Result:")
    assert [day.outcome for day in days_in(tmp_path)] == ["acted", "no-effect"]


def test_undo_after_an_upgrade_and_against_a_plugin_that_forbids_spawning(tmp_path):
    world = flat_village(0, "1.21.4")
    trader, novice, *_ = villagers(world)
    trader.marks, trader.bed, trader.job_site, novice.job_site = ["traded"], (1, 64, 1), (2, 64, 2), (3, 64, 3)
    knot = world.spawn("leash_knot", (9.5, 64, 9.5))
    chain, heart = "chain[axis=y,waterlogged=false]", "creaking_heart[active=false,axis=y,natural=false]"
    world.set_block((5, 64, 7), chain)
    world.set_block((6, 64, 7), heart)  # Its properties have other names from 1.21.5.
    deeds = [
        "/setblock 5 64 5 barrel",
        "/fill 5 64 7 6 64 7 stone",
        "/kill @e[type=leash_knot]",
        "/kill @e[type=villager]",
    ]
    with FakeModel("Ruin.", commands(*deeds)) as model, Session(tmp_path, world, using(model, ANYTHING)) as server:
        server.ask("start world 0 64 0", "Result:")
    victims = [it for it in world.mobs.values() if it.died_at is not None]
    assert knot.id in world.mobs and trader in victims and world.block((6, 64, 7)) == "stone"

    world.ids = Ids("1.21.9")
    with Session(tmp_path, world, IDLE + SMALL) as server:
        server.answers["world"].cancels_spawns = True
        server.ask("undo", "another plugin forbids spawning")
        blocks = [world.block(at) for at in ((5, 64, 5), (5, 64, 7), (6, 64, 7))]
        assert blocks == ["air", "iron_" + chain, "stone"]
        server.answers["world"].cancels_spawns = False
        server.ask("undo", "Undid day 1")
    assert all(world.mobs[it.id].died_at is None for it in victims)
    trader, novice = world.mobs[trader.id], world.mobs[novice.id]
    assert (trader.bed, trader.job_site, novice.job_site) == (None, None, (3, 64, 3))


def test_denied_verbs_odd_callers_an_admins_sprint_and_the_servers_own_reload(tmp_path):
    world = flat_village(0, "1.21.4")
    admin = operator(world, (3.5, 64, 3.5))
    admin.tags = ["-utilityagent.undo"]
    with Session(tmp_path, world, IDLE + SMALL + "schedule: {sprint: true}\n") as server:
        server.ask("undo", "(to Alex) You do not have permission to use that. It needs utilityagent.undo.", admin)
        world.kill(admin)
        server.ask("help", "(to Alex) /ua status", admin)
        server.type("ua list", "rcon")
        server.expect("(to RCON) UtilityAgent will answer in the server's log.")

        server.ask("start world 0 64 0 days 3", "Result:")
        server.run_until(server.state.is_sprinting, 60)
        server.state.sprint(0)  # It runs out.
        server.tick()
        server.state.sprint(77)
        server.ask("pause", "Paused")
        server.settle()
        assert server.state.sprint_left == 77

        before = server.weigh()
        for _ in range(3):
            server.type("reload confirm")
            server.expect("stays off until the server is restarted")
        server.ask("status", "stays off until the server is restarted")
        after = server.weigh()
        assert after.heap + after.outside_heap < before.heap + before.outside_heap + 5e6
        assert after.threads < before.threads
    with Session(tmp_path, world) as server:
        server.ask("status", "world_0_0")
