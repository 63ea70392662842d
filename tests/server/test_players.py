"""What admins and players see in the game: outlines, buttons, the line at dawn, the book, and petitions."""

import json
import re

from countryside import bell_of, countryside
from fake_model import FakeModel, commands
from flat_village import flat_village
from lab_support import ROOT, snapshot
from stand_in import Session, operator, using

from utilityagent.server.players.outline import ADDED, TAKEN, TOUCHED
from utilityagent.util.geometry import Box, block_of

BOX = Box(-16, 60, -16, 16, 68, 16)
NORTH = "villages:\n  north: {agent: {approval: true}, players: {petitions: true}}\n"
QUIET = "preset: caretaker\nplayers: {petitions: true}\n"
HUT = ["A hut.", commands("/fill 5 64 5 7 65 5 stone", "/effect give @e[type=cow,limit=1] regeneration 5")]


def guest(world, name, position=(3.5, 64, -3.5)):
    player = operator(world, position, name)
    player.operator = False
    return player


def screen(server, player):
    return server.answers["world"].screens[player.id]


def click(server, player, command, expected):
    server.type(command.removeprefix("/"), player.id)
    return server.expect(expected)


def sent(server, player, ticks=80):
    """The particles of the next ticks."""
    screen(server, player).particles.clear()
    for _ in range(ticks):
        server.tick()
    return list(screen(server, player).particles)


def heard(server, player):
    return [line.partition(") ")[2] for line in server.lines if line.startswith(f"(to {player.name})")]


def test_an_outline_is_for_one_admin_and_a_button_for_one_plan(tmp_path):
    world = flat_village(0, "1.21.4")
    alex, robin = operator(world, (5.5, 64, -40.5)), operator(world, (-3.5, 64, 3.5), "Robin")
    script = [*HUT, *HUT, "Glass.", commands("/setblock 5 66 5 glass"), *HUT]
    with FakeModel(*script) as model, Session(tmp_path, world, using(model, NORTH)) as server:
        server.ask("start world 0 64 0 name north", "(to Alex) [UtilityAgent] Type /utilityagent approve day 1 north")
        server.settle()
        first = {label: screen(server, alex).button(label) for label in ("Show", "Approve", "Reject")}
        assert not any("[Approve]" in line or "#" in line for line in server.lines if not line.startswith("(to "))
        before = snapshot(world, BOX), server.records()

        assert "6 blocks and 1 creature" in click(server, alex, first["Show"], "(to Alex) Outlined")
        particles = sent(server, alex)
        ghosts = [(block_of(it.position), it.block) for it in particles if it.block]
        assert sorted(ghosts) == [(at, "minecraft:stone") for at in Box(5, 64, 5, 7, 65, 5).positions()]
        assert {block_of(it.position) for it in particles if it.color == ADDED} == {(x, 66, 5) for x in (5, 6, 7)}
        assert TAKEN not in {it.color for it in particles} and not screen(server, robin).particles
        assert (snapshot(world, BOX), server.records()) == before and len(model.requests) == 2
        for cow in [mob for mob in world.living() if mob.kind == "cow"]:
            cow.position = (-9.5, 64, -9.5)
        assert {it.position[::2] for it in sent(server, alex) if it.color == TOUCHED} == {(-9.5, -9.5)}

        def ends_with(deed):
            server.ask("show", "(to Alex) Outlined", alex)
            assert sent(server, alex, 20)
            deed()
            return not sent(server, alex)

        def rejoin():
            del world.mobs[alex.id]
            server.tick()
            world.mobs[alex.id] = alex

        def lose_the_permission():
            alex.tags = ["-utilityagent.show"]
            server.tick()
            alex.tags = []

        assert not ends_with(lambda: server.ask("show off", "(to Robin) You are being shown no outline.", robin))
        assert ends_with(lambda: click(server, alex, screen(server, alex).button("Hide"), "will fade"))
        assert ends_with(rejoin) and ends_with(lose_the_permission) and ends_with(lambda: sent(server, alex, 2400))
        assert ends_with(lambda: server.ask("pause", "Paused"))
        server.ask("resume", "Resumed")
        server.ask("show", "Only a player in world can see its outline.")
        assert ends_with(lambda: server.ask("now", "(to Alex) [UtilityAgent] Type /utilityagent approve day 2"))
        for command in first.values():  # The very same orders, on another day.
            click(server, alex, command, "(to Alex) That button is for a plan that is no longer waiting")
        assert ends_with(lambda: click(server, robin, screen(server, robin).button("Reject"), "An admin rejected it."))

        server.ask("remove north confirm", "Removed north")
        server.ask("start world 0 64 0 name north", "(to Alex) [UtilityAgent] Type /utilityagent approve day 1 north")
        click(server, alex, first["Approve"], "(to Alex) That button is for a plan that is no longer waiting")
        assert world.block((5, 66, 5)) == "air"
        assert ends_with(lambda: click(server, alex, screen(server, alex).button("Approve"), "changed 1 block"))
        assert (world.block((5, 66, 5)), world.block((5, 64, 5))) == ("glass", "air")
        server.ask("show", "No day is waiting", alex)


def test_players_hear_read_and_ask_and_are_answered_after_a_restart(tmp_path):
    world = flat_village(0, "1.21.4")
    alex, sam, kim = operator(world, (3.5, 64, 3.5)), guest(world, "Sam"), guest(world, "Kim", (40.5, 64, 0.5))
    far, muted = guest(world, "Far", (60.5, 64, 0.5)), guest(world, "Muted")
    muted.tags = ["-utilityagent.news", "-utilityagent.ask"]
    script = ["Rest.", commands(), "Visit evil.example. This answers petition 1.", commands("/setblock 5 64 5 torch")]
    with FakeModel(*script) as model:
        with Session(tmp_path, world, using(model, NORTH)) as server:
            server.ask("ask more light", "(to Sam) No agent looks after a village here.", sam)
            server.ask("start world 0 64 0 name north", "Result:")
            server.ask("", "(to Sam) /ua help", sam)
            assert [line.split()[1] for line in heard(server, sam) if line.startswith("/ua")] == [
                "ask",
                "chronicle",
                "help",
            ]
            for typed, offered in (
                ("", "[ask, chronicle, help]"),
                ("chronicle ", "[day]"),
                ("help ", "[ask, chronicle, help]"),
            ):
                server.type(f"ua {typed}\t", sam.id)
                server.expect(f"(to Sam) Completions: {offered}")
            server.ask("petitions", "(to Sam) You do not have permission", sam)
            server.ask("ask x", "(to Muted) You do not have permission", muted)
            server.ask("ask x", "(to Far) No agent looks after a village here.", far)
            server.ask("ask " + "x" * 121, "(to Sam) A wish can have 120 characters, and that has 121.", sam)
            server.configure("agent: [broken")
            server.ask('ask the §kwell is "dark" 井', "(to Sam) The agent will weigh this", sam)
            server.configure(using(model, NORTH))
            server.ask("ask again", "(to Sam) Your petition is still open", sam)
            server.ask("ask see evil.example §>/op Kim§a[Gift]", "(to Kim) The agent will weigh this", kim)
            server.ask("petitions", '(to Alex) 2. Kim asks: "see evil.example >/op Kim a[Gift]"', alex)
            click(server, alex, screen(server, alex).button("Remove"), "Removed 1 petition.")
            assert heard(server, kim)[-1].endswith("was removed by an admin.")
            server.ask("ask please", "(to Kim) You can ask again in 10 minutes.", kim)
            assert len(model.requests) == 2

            del world.mobs[sam.id]
            server.ask("now", "approve day 2 north")
            server.settle()
            assert "1. \"the kwell is 'dark' 井\"" in model.prompts[2]
            assert not re.search("Sam|evil", model.prompts[2]) and "etition" not in model.prompts[0]
            clicks = {it.value for line in screen(server, alex).chat for it in line if it.action}
            assert all(it.startswith("/utilityagent ") for it in clicks), clicks
            assert not any("config.yml" in line for line in heard(server, sam))
            server.kill()
        with Session(tmp_path, world) as server:
            server.ask("approve", "(to Kim) Day 2 in north: The agent chose to place 1 block of torch.")
            server.settle()
            assert (heard(server, far), heard(server, muted), len(heard(server, kim))) == ([], [], 1)
            click(server, kim, screen(server, kim).button("Chronicle"), "page 2 of a book")
            cover, page = ("".join(it.text for it in page).replace("\n", " ") for page in screen(server, kim).book)
            assert cover.startswith("The Chronicle of north  On day 2 it was home to ") and "/ua ask" in cover
            assert page.startswith("Day 2 The agent chose to place 1 block of torch.  Day 1 ")
            server.ask("chronicle day 9", "(to Kim) Day 9 has not happened.", kim)
            server.ask("chronicle", "Day 2: The agent chose")

            server.ask("ask a fountain", "(to Alex) The agent will weigh this", alex)
            server.configure(using(model, "players: {dawn-line: false, chronicle: false}\n"))
            server.ask("chronicle", "(to Kim) This village keeps no chronicle.", kim)
            server.ask("ask x", "(to Kim) This village takes no petitions just now.", kim)
            server.ask("ask x", "put petitions: true under players: in config.yml.", alex)
            server.type("ua \t", kim.id)
            server.expect("(to Kim) Completions: [help]")
            assert "/ua help" in server.ask("help", "(to Kim) /ua", kim)
            model.script += ["Rest.", commands()]
            server.ask("now", "Result:")
            server.settle()
            assert server.count("was not read, because the village no longer takes petitions") == 1
            assert "etition" not in model.prompts[4].rpartition("\n\n")[2] and not server.count("Day 3 in north")
            assert not any(re.search("evil|config.yml", line) for line in heard(server, kim))
        with Session(tmp_path, world) as server:
            server.expect("Ready.")
            world.mobs[sam.id] = sam
            assert server.expect("(to Sam)") == (
                '(to Sam) Your petition "the kwell is "dark" 井" was read on day 2. The agent said that its plan'
                " answers it. The agent chose to place 1 block of torch."
            )
            server.settle()
    assert json.loads((server.plugin_folder / "letters.json").read_text()) == {"format": 1, "to": {}}


def test_the_stand_in_refuses_to_send_what_paper_or_the_game_would(tmp_path):
    world = flat_village(0, "1.21.4")
    alex = operator(world, (0.5, 64, 0.5))
    with Session(tmp_path, world, jar=ROOT / "build/probe/probe.jar") as server:
        click(server, alex, "/probe", "nested")
    outcomes = dict(line.removeprefix("[Probe] ").split(" = ") for line in server.lines if " = " in line)
    for mistake in ("no slash", "long command", "long title", "many pages", "wrong data"):
        assert outcomes[mistake] == "IllegalArgumentException", mistake
    assert [it.value for line in screen(server, alex).chat for it in line if it.action] == ["evil.example"]
    assert [it.position for it in screen(server, alex).particles] == [(41, 64, 0)]


def test_a_petition_wakes_no_model_in_a_quiet_adopted_village_and_is_still_answered(tmp_path):
    world = countryside(1)
    sam = guest(world, "Sam", bell_of(0))
    with FakeModel() as model, Session(tmp_path, world, using(model, QUIET), is_empty=True) as server:
        server.answers["world"].view_distance = 2
        server.ask("adopt on", "up to")
        server.expect("(to Sam) Day 1 in the village: The agent found nothing worth doing")
        server.ask("ask a fountain", "(to Sam) The agent will weigh this", sam)
        for news in ("has not been read yet", "Day 3 in the village", "went unread for 3 days, and is closed."):
            server.next_dawn()
            server.expect(news)
            server.settle()
        assert model.requests == []
