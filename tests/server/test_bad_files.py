"""The plugin with files past their limits and a damaged journal, on a server whose language is Turkish."""

from flat_village import flat_village
from stand_in import IDLE, SMALL, Session

TURKISH = {"JAVA_TOOL_OPTIONS": "-Duser.language=tr -Duser.country=TR"}
CONFIG = IDLE + SMALL + "guard.refuse: [IRON_GOLEM]\n"


def test_each_is_named_and_the_village_goes_on(tmp_path):
    with Session(tmp_path, flat_village(0, "1.21.4"), "guard: " + "[" * 1000, env=TURKISH) as server:
        server.ask("start world 0 64 0", "line 1: it is nested more than 20 levels deep")
        server.configure("#" * (2 << 20))
        server.ask("start world 0 64 0", "config.yml is over the limit of 1 MB")
        server.configure(CONFIG)
        server.ask("start world 0 64 0", "Day 1")
        server.settle()
        server.ask("LIST", "world_0_0")
        server.ask("now", "Day 2")
        server.settle()
    journal = server.plugin_folder / "villages/world_0_0/journal.jsonl"
    header, dawn, *rest = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join([header, dawn[:50] + "\n", *rest]))
    with Session(tmp_path, server.world, env=TURKISH) as server:
        assert "write #lost at the start" in server.expect("journal.jsonl, line 2 is damaged")
        journal.write_text("".join([header, "#lost" + dawn[:50] + "\n", *rest]))
        server.type("utilityagent resume")
        server.settle()
        server.ask("now", "Day 3")
        server.settle()
        server.ask("history", "Day 1")
    assert "".join(rest) in journal.read_text()
