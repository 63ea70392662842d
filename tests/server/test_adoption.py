"""`/ua adopt`, with players who come and go."""

import json
import shutil

import neighbor_plugins
from countryside import bell_of, countryside, first_option, villagers_of
from fake_model import FakeModel
from stand_in import PATIENCE, SMALL, Session, operator

from utilityagent.journal.days import read_days
from utilityagent.journal.file import JournalFile
from utilityagent.util.geometry import Box

FAR_AWAY = (0.5, 64, 5000.5)
NAMES = [f"world_{bell_of(village)[0]}_0" for village in range(6)]


def caretaker(model, more=""):
    return f"{SMALL}preset: caretaker\nmodel: {{url: '{model.url}', retries: 0}}\n{more}"


def visitor(world, village):
    x, y, z = bell_of(village)
    return operator(world, (x + 1.5, y, z + 1.5), f"Visitor{village}")


class Countryside(Session):
    def __init__(self, *arguments):
        super().__init__(*arguments, is_empty=True)
        self.land = self.answers["world"]
        self.land.view_distance = 2

    def look(self, times=3):
        for _ in range(times):
            for _ in range(100):
                self.tick()
            self.settle()

    def dawn(self):
        self.next_dawn()
        self.look()

    def taken_in(self):
        return sorted(path.parent.name for path in self.plugin_folder.glob("villages/*/village.json"))

    def days(self, village):
        return list(read_days(JournalFile(str(self.plugin_folder / "villages" / NAMES[village])).read()))

    def awake(self):
        return [it for it in range(len(NAMES)) if (bell_of(it)[0] >> 4, 0) in self.land.tickets]


def hurt(world, village, how_many):
    for villager in villagers_of(world, village)[:how_many]:
        villager.health = 8.0


def health(world, village):
    return min(it.health for it in villagers_of(world, village))


def test_villages_are_taken_in_as_they_are_found_and_held_only_while_somebody_is_near(tmp_path):
    world = countryside(5)
    player = operator(world, FAR_AWAY)
    hurt(world, 1, 2)
    with FakeModel(*[first_option] * 20) as model:
        with Countryside(tmp_path, world, caretaker(model)) as server:
            server.ask("adopt", "Adopting is off")
            server.ask("adopt on lots", "The limit must be a whole number from 0 to 1000, not lots.")
            server.ask("adopt maybe", "Usage: /utilityagent adopt [on <limit> | off]")
            server.ask("adopt ON 2", "up to 2.")
            server.look(1)
            assert (server.taken_in(), server.land.tickets) == ([], set())

            player.position = bell_of(0)
            server.expect(f"Took in 1 village: {NAMES[0]}.")
            server.dawn()
            server.dawn()
            assert (server.awake(), model.requests) == ([0], [])
            assert [(it.planner, it.utility) for it in server.days(0)] == [("idle", 12)]
            server.ask(f"status {NAMES[0]}", "quiet, with nothing to do")

            player.position = bell_of(1)
            server.expect("That makes 2 villages, which is the limit.")
            server.pass_time(20)
            assert (server.awake(), len(model.requests), health(world, 1)) == ([1], 2, 20)

            player.position = bell_of(2)
            server.look()
            assert (server.taken_in(), server.land.tickets) == (NAMES[:2], set())
            server.ask(f"now {NAMES[0]}", "is asleep until a player is near")
            server.ask("reload", "for 0 running villages")
            server.ask("status", "Adopting is on: 2 of at most 2 villages are taken in, and 0 awake.")
            player.position = FAR_AWAY
            server.ask(f"remove {NAMES[0]} confirm", "Removed")
        shutil.rmtree(server.plugin_folder / "removed")

        hurt(world, 1, 1)
        with Countryside(tmp_path, world) as server:
            server.ask("list", f"{NAMES[1]}, at 320, 64, 0 in world: asleep")
            server.dawn()
            assert (server.land.tickets, len(model.requests)) == (set(), 2)
            player.position = bell_of(0)
            server.look()
            assert server.taken_in() == [NAMES[1]]

            player.position = bell_of(1)
            server.expect(f"Helped 1 village: {NAMES[1]}.")
            server.ask(f"pause {NAMES[1]}", "Paused")
            server.look(2)
            assert server.land.tickets == set()
            server.ask(f"resume {NAMES[1]}", "Resumed")
            server.run_until(server.awake, PATIENCE)
            server.ask("adopt off", "Adopting is off")
            player.position = bell_of(2)
            server.look(2)
            assert (server.taken_in(), server.land.tickets) == ([NAMES[1]], set())

            server.ask(f"start {NAMES[1]}", "Result:")
            assert server.awake() == [1]
            (server.plugin_folder / "adoption.json").write_text(json.dumps({"format": 1, "is_on": "yes"}))
            server.ask("adopt on", "adoption.json is damaged")


def test_what_is_not_a_village_to_take_is_left_and_no_chunk_is_generated(tmp_path):
    world = countryside(6)
    neighbor_plugins.install(tmp_path, ("GriefPrevention",))
    for village in range(6):
        visitor(world, village)
    edge = ((bell_of(0)[0] + 16 + 16 + 32) >> 4, 0)
    world.chunks[edge] = None
    world.set_block(bell_of(1), "air")
    for villager in villagers_of(world, 2)[1:]:
        del world.mobs[villager.id]
    keep_out = f"guard: {{keep-out: [{list(Box.around(bell_of(3), 2, 2))}]}}\n"
    with Countryside(tmp_path, world, SMALL + "agent: {planner: rules}\n" + keep_out) as server:
        server.type(f"gp claim world 7 {bell_of(5)[0] - 5} -5 {bell_of(5)[0] + 5} 5")
        server.ask("adopt on", "up to 20.")
        server.expect("Took in 1 village")
        assert (server.taken_in(), server.awake()) == ([NAMES[4]], [4])
        del world.chunks[edge]
        server.expect(f"Took in 1 village: {NAMES[0]}")
        ringed = {(x + dx, z + dz) for x, z in server.land.tickets for dx in range(-2, 3) for dz in range(-2, 3)}
        assert edge in ringed and all(world.chunk(*at) for at in ringed)
        server.configure(SMALL + "agent: {planner: rules}\nguard: {allow-claims: [GriefPrevention]}\n")
        server.run_until(lambda: len(server.taken_in()) == 4, PATIENCE)
        assert server.awake() == [0, 3, 4, 5]

        world.chunks[edge[0] + 1, 0] = None
        server.configure("village: {radius: 32, height: 4}\nagent: {planner: rules}\n")
        server.ask("reload", "Reloaded")
        server.look()
        assert 0 not in server.awake() and 4 in server.awake(), "a wider box must not make the world grow either"


def test_the_neediest_are_served_first_and_chat_gets_a_digest(tmp_path):
    world = countryside(4)
    for village in range(4):
        visitor(world, village)

    def costly(request):
        reply = first_option(request)
        reply["body"]["usage"] = {"prompt_tokens": 10_000, "completion_tokens": 0}
        return reply

    with FakeModel(*[costly] * 20) as model:
        config = caretaker(model, "limits: {tokens-per-real-day: 21000}\n")
        with Countryside(tmp_path, world, config) as server:
            server.ask("adopt on", "Approval is off")
            server.expect("Took in 4 villages")
            for village, how_many in ((0, 1), (1, 2), (3, 5)):
                hurt(world, village, how_many)
            told = len(server.lines)
            server.next_dawn()
            server.expect(f"Helped 1 village: {NAMES[3]}.")
            server.expect(f"Could not care for 2 villages ({NAMES[1]}, {NAMES[0]}): No call was made: limits.tokens")
            for _ in range(4):
                server.dawn()
            server.look(12)
            assert [health(world, village) for village in range(4)] == [8, 8, 20, 20]
            assert len([it for it in server.lines[told:] if not it.startswith("(to ")]) == 2
            assert [len(server.days(village)) for village in (0, 1)] == [1, 6], "the neediest never backs off"

            server.configure(caretaker(model, "agent: {approval: true}\n"))
            server.next_dawn()
            server.expect(f"Plans wait for approval in 2 villages: {NAMES[1]}, {NAMES[0]}.")
            assert not server.count("before the next dawn")
            server.ask(f"approve {NAMES[0]}", "you had not been shown the plan")
            server.expect("before the next dawn")
            server.settle()
            server.ask(f"approve {NAMES[0]}", "Result:")
            server.pass_time(20)
            assert [health(world, village) for village in (0, 1)] == [20, 8]
