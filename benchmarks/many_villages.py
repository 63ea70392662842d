"""What `/ua adopt` costs with 50 villages: ticks, memory, chunks, tokens and chat. It runs in the stand-in."""

import json
import random
import statistics
from collections.abc import Iterator
from contextlib import contextmanager

from countryside import bell_of, countryside, first_option, villagers_of
from server_budgets import MB, Server, running, scripted_model

from utilityagent.llm.spending import Ledger
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER

_SAFE, _WILD = 45, 5
_WOUNDED_A_DAY = 5
_DAYS = 3
_LOOK = 100
_FAR_AWAY = (0.5, 64.0, 5000.5)


def look(server: Server, times: int) -> None:
    for _ in range(times):
        for _ in range(_LOOK):
            server.tick()
        server.run_until(server.is_idle)


@contextmanager
def measured(server: Server, label: str) -> Iterator[None]:
    ledger = Ledger(str(server.folder / PLUGIN_FOLDER))
    server.ticks.clear()
    spent, told = ledger.in_all(), len(server.lines)
    yield
    look(server, 14)  # Until the digest has been told.
    times, spent = [plugin / 1e6 for plugin, _ in server.ticks], ledger.in_all().plus(spent, -1)
    lines = [it for it in server.lines[told:] if not it.startswith("(to ")]
    weight, held = server.weigh(), sum(len(it.tickets) for it in server.answers.values())
    print(
        f"{label}: worst tick {max(times):.2f} ms, mean {statistics.mean(times):.3f} ms over {len(times)}; "
        f"heap {weight.heap / MB:.0f} MB, {weight.threads} threads, {held} chunks held; "
        f"{spent.calls} calls, {spent.tokens} tokens; {len(lines)} lines of chat.",
        *(f"    {line}" for line in lines),
        sep="\n",
        flush=True,
    )


def main() -> None:
    safe, wild, chance = countryside(_SAFE), countryside(_WILD, is_wild=True), random.Random(0)
    villages = [(safe, index) for index in range(_SAFE)] + [(wild, index) for index in range(_WILD)]
    players = [world.spawn("player", _FAR_AWAY) for world, _ in villages]

    def gather(how_many: int) -> None:
        for index, (player, (_, village)) in enumerate(zip(players, villages, strict=True)):
            player.position = bell_of(village) if index < how_many else _FAR_AWAY

    def live_a_day() -> None:
        for village in chance.sample(range(_SAFE), _WOUNDED_A_DAY):
            chance.choice(villagers_of(safe, village)).health = float(chance.randint(4, 14))
        server.live_a_day()

    with scripted_model(*[first_option] * 10_000) as model:
        config = {"preset": "caretaker", "model.url": model.url}
        with running(safe, config, cpu_clock=True) as server:
            server.load_world("wild", wild)
            for answers in server.answers.values():
                answers.view_distance = 6
            with measured(server, "Before any is found"):
                server.ask(f"adopt on {len(villages)}", "Adopting")
            with measured(server, "A player comes to each"):
                gather(len(villages))
            for day in range(2, _DAYS + 1):
                with measured(server, f"Day {day}, all awake"):
                    live_a_day()
            for awake in (5, 0):
                gather(awake)
                look(server, 2)
                with measured(server, f"A day with {awake} awake"):
                    live_a_day()
            saved = (server.folder / PLUGIN_FOLDER).glob("villages/*/village.json")
            quiet = [json.loads(it.read_text())["schedule"]["excuse"] == "quiet" for it in saved]
            print(f"{len(quiet)} villages were taken in, and {sum(quiet)} were quiet at their last dawn.")


if __name__ == "__main__":
    main()
