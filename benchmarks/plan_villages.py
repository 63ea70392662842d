"""The villages that the benchmark's plans are about: `plains` made healthy and safe, and then given some troubles."""

from flat_village import flat_village

from utilityagent.actions import Menu
from utilityagent.agent.day import dawn_of
from utilityagent.agent.village import Village
from utilityagent.journal import records
from utilityagent.observation import observe
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.scenarios import CENTER

_CURES = {
    "cactus": "fill 20 64 -5 28 66 5 air replace cactus",
    "lava": "fill -3 63 22 -1 63 24 grass_block",
    "hurt": "execute as @e[type=villager] run data merge entity @s {Health:20f}",
}
_TROUBLES = {
    "fire": ["fill -12 64 -14 -11 64 -13 fire"],
    "golem": ["damage @n[type=iron_golem] 60"],
    "pit": ["fill 8 57 8 11 63 11 air"],
    "zombies": [f"summon zombie -9 64 {z}" for z in (6, 8, 10)],
}


def host_with(troubles: list[str]) -> SandboxHost:
    host = SandboxHost(flat_village(0, "1.21.4"), Box.around(CENTER, 48, 24))
    host.ask([cure for name, cure in _CURES.items() if name not in troubles])
    host.ask([command for name in troubles for command in _TROUBLES.get(name, ())])
    return host


def menu_of(village: Village) -> Menu:
    view = village.look()
    return Menu(view, observe(view), village.setup.guard.policy)


def prebuild(village: Village, kind: str) -> None:
    work = menu_of(village).work({"action": f"build_{kind}", "place": "northeast"}, village.look())
    village.host.ask(work.commands)
    village.journal.record(dawn_of(village.host, village.setup, 1, "start"))
    if work.build:
        village.journal.record(records.Build(kind, work.build.box))
    village.journal.record(records.End("acted"))
