"""Keeps a stand-in server's world between runs, in a file of its own. A save is never written to."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np

from utilityagent.util.errors import BadInput
from utilityagent.util.files import require_format
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.sandbox.chunk import Chunk

FORMAT = 1
NAME = "sandbox-world.npz"


def store(world: World, folder: Path, origin: str) -> None:
    chunks = {at: chunk for at, chunk in world.chunks.items() if chunk}
    state = {
        "format": FORMAT,
        "origin": origin,
        "clock": [world.full_time, world.game_time, world.clock_runs],
        "chunks": [[at, chunk.palette, list(chunk.contents.items())] for at, chunk in chunks.items()],
        "mobs": [asdict(mob) for mob in world.mobs.values() if mob.kind != "player"],
    }
    partial = folder / f"partial-{NAME}"
    np.savez_compressed(partial, state=json.dumps(state), cells=np.stack([chunk.cells for chunk in chunks.values()]))
    partial.replace(folder / NAME)


def restore(world: World, folder: Path, origin: str) -> None:
    """The origin says where the world came from, since chunks that were never loaded still come from there."""
    if not (folder / NAME).is_file():
        return
    try:
        with np.load(folder / NAME) as file:
            state, cells = json.loads(str(file["state"])), file["cells"]
    except (EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
        raise BadInput(f"{folder / NAME} is damaged. Delete it to start from the original world.") from error
    require_format(state, FORMAT, str(folder / NAME))
    if state["origin"] != origin:
        raise BadInput(f"{folder} holds a server of another world ({state['origin']}). Choose another --out.")
    world.full_time, world.game_time, world.clock_runs = state["clock"]
    world.revision, world.layout, world.is_disturbed = world.revision + 1, world.layout + 1, True
    world.random.seed(f"{origin} {world.game_time}")
    world.chunks = {
        (x, z): Chunk(palette, blocks, {tuple(at): data for at, data in contents})
        for ((x, z), palette, contents), blocks in zip(state["chunks"], cells, strict=True)
    }
    world.mobs = {saved["id"]: Mob.from_json(saved) for saved in state["mobs"]}
