"""Write python/utilityagent/minecraft/ids.json from minecraft-data.

    npm pack minecraft-data@3.119.0 && tar xzf minecraft-data-3.119.0.tgz
    python tools/extract_game_ids.py package/minecraft-data/data

The file holds the oldest version that we support in full, and each later one as its changes.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

VERSIONS = ["1.21.4", "1.21.5", "1.21.6", "1.21.8", "1.21.9", "1.21.11", "26.1"]
TARGET = Path(__file__).parent.parent / "python/utilityagent/minecraft/ids.json"
LIVING_TYPES = {"ambient", "animal", "hostile", "mob", "passive", "water_creature"}
Tables = dict[str, dict[str, Any]]


def describe_block(block: dict[str, Any], shapes: dict[str, Any]) -> str:
    """`shape name=default|other ...`, where the shape is a full cube, a part that stops movement, or empty."""
    properties = []
    index = block["defaultState"] - block["minStateId"]
    shape = shapes["blocks"].get(block["name"], 0)
    boxes = shapes["shapes"][str(shape[index] if isinstance(shape, list) else shape)]
    for state in reversed(block["states"]):
        values = list(state.get("values") or ["true", "false"])
        index, default = divmod(index, len(values))
        values.insert(0, values.pop(default))
        properties.append(f"{state['name']}={'|'.join(values)}")
    kind = "empty" if block["boundingBox"] == "empty" else "cube" if boxes == [[0, 0, 0, 1, 1, 1]] else "part"
    return " ".join([kind, *sorted(properties)])


def describe_entity(entity: dict[str, Any]) -> list[Any]:
    # minecraft-data files some animals under hostile mobs. The game does not.
    hostile = entity["category"] == "Hostile mobs" and entity["name"] not in (
        "skeleton_horse",
        "strider",
        "zombie_horse",
    )
    nature = "thing" if entity["type"] not in LIVING_TYPES else "hostile" if hostile else "friendly"
    return [nature, entity["width"], entity["height"]]


def effect_id(name: str) -> str:
    # Some versions of minecraft-data give this one by its English name.
    return "unluck" if name == "BadLuck" else re.sub("(?<!^)(?=[A-Z])", "_", name).lower()


def read_version(data: Path, version: str) -> Tables:
    paths = json.loads((data / "dataPaths.json").read_text())["pc"][version]

    def read(name: str) -> Any:
        return json.loads((data / paths[name] / f"{name}.json").read_text())

    shapes = read("blockCollisionShapes")
    return {
        "blocks": {block["name"]: describe_block(block, shapes) for block in read("blocks")},
        "entities": {entity["name"]: describe_entity(entity) for entity in read("entities")},
        "effects": {effect_id(it["name"]): it["type"] for it in read("effects")},
        "items": {item["name"]: item["stackSize"] for item in read("items")},
        "attributes": {it["resource"].removeprefix("minecraft:"): 1 for it in read("attributes")},
        "particles": {particle["name"]: 1 for particle in read("particles")},
    }


def difference(old: Tables, new: Tables) -> Tables:
    """What is new or changed, with None for what was removed."""
    return {
        name: {key: table.get(key) for key in table.keys() | old[name].keys() if table.get(key) != old[name].get(key)}
        for name, table in new.items()
    }


def main(data: str) -> None:
    tables = [read_version(Path(data), version) for version in VERSIONS]
    changes = [[VERSIONS[i], difference(tables[i - 1], tables[i])] for i in range(1, len(VERSIONS))]
    document = {"source": "minecraft-data 3.119.0 (MIT); see NOTICE.md", "base": tables[0], "changes": changes}
    TARGET.write_text(json.dumps(document, sort_keys=True, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
