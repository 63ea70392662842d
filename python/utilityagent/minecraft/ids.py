"""The ids that one version of the game knows. `tools/extract_game_ids.py` writes the data."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import re
from typing import Any, Dict, List, Tuple

from utilityagent.util.files import bundled

OLDEST_VERSION = "1.21.4"
NEWEST_VERSION = "26.2"

DAMAGE_TYPES = frozenset(
    """arrow bad_respawn_point cactus campfire cramming dragon_breath drown dry_out ender_pearl explosion fall
    falling_anvil falling_block falling_stalactite fireball fireworks fly_into_wall freeze generic
    generic_kill hot_floor in_fire in_wall indirect_magic lava lightning_bolt mace_smash magic mob_attack
    mob_attack_no_aggro mob_projectile on_fire out_of_world outside_border player_attack player_explosion
    sonic_boom spit stalagmite starve sting sweet_berry_bush thorns thrown trident unattributed_fireball
    wind_charge wither wither_skull""".split()
)


def version_numbers(version):
    # type: (str) -> List[int]
    return [int(part) for part in re.findall("[0-9]+", version)[:3]]


class Ids(object):
    """A version newer than the data gets the newest ids that we have, so its new blocks and mobs are refused."""

    def __init__(self, version=OLDEST_VERSION):
        # type: (str) -> None
        document = json.loads(bundled("minecraft/ids.json"))
        tables = document["base"]
        for since, changes in document["changes"]:
            if version_numbers(since) <= version_numbers(version):
                for name, changed in changes.items():
                    tables[name].update(changed)
                    tables[name] = {key: value for key, value in tables[name].items() if value is not None}
        self.version = version
        self.blocks = tables["blocks"]  # type: Dict[str, str]
        self.entities = tables["entities"]  # type: Dict[str, List[Any]]
        self.effects = tables["effects"]  # type: Dict[str, str]
        self.items = tables["items"]  # type: Dict[str, int]
        self.attributes = tables["attributes"]  # type: Dict[str, int]
        self.particles = tables["particles"]  # type: Dict[str, int]

    def shape(self, state):
        # type: (str) -> str
        """`cube`, `part` (it stops movement, as a fence does) or `empty`. A block that we do not know is a cube."""
        return self.blocks.get(state.partition("[")[0], "cube").partition(" ")[0]

    def properties(self, block):
        # type: (str) -> Dict[str, List[str]]
        """The values of each property, the default first."""
        pairs = (entry.split("=") for entry in self.blocks[block].split()[1:])
        return {name: values.split("|") for name, values in pairs}

    def state(self, block, given):
        # type: (str, Dict[str, str]) -> str
        """The whole state, as a server writes it."""
        pairs = [
            "%s=%s" % (name, given.get(name, values[0])) for name, values in sorted(self.properties(block).items())
        ]
        return "%s[%s]" % (block, ",".join(pairs)) if pairs else block

    def nature(self, entity):
        # type: (str) -> str
        """`friendly`, `hostile` or `thing`."""
        return "%s" % self.entities[entity][0]

    def size(self, entity):
        # type: (str) -> Tuple[float, float]
        return self.entities[entity][1], self.entities[entity][2]
