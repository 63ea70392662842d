"""Paints a box of the sandbox as seen from one side, from the farthest block to the nearest."""

import math
import zlib
from collections.abc import Sequence

import numpy as np
from block_models import Color, Part, is_whole, parts_of
from PIL import Image, ImageDraw

from utilityagent.minecraft.blocks import AIR, UNKNOWN
from utilityagent.util.geometry import Box, Point, Position, shifted
from utilityagent_lab.sandbox import World
from utilityagent_lab.sandbox.light import block_light
from utilityagent_lab.sandbox.world import within_world

DAY_SKY, NIGHT_SKY = (226, 238, 246), (16, 20, 36)
_PITCH = math.radians(28)
_FINER = 2
"""It is painted this much larger, and then shrunk, to smooth the edges."""
_SUNWARD = (-0.55, 1.0, 0.35)
_FACES = {(0, 1, 0): 1.0, (-1, 0, 0): 0.88, (0, 0, 1): 0.82, (0, 0, -1): 0.72, (1, 0, 0): 0.68}

Sprite = tuple[Point, float, Color]
"""A square that faces the viewer, as a particle does: its center, its width in blocks, and its color."""


class Painter:
    """At night, ground on which no light falls is dark blue."""

    def __init__(self, world: World, box: Box, is_night: bool = False) -> None:
        self._is_night, self._lit_box = is_night, within_world(box.grown(14, 1))
        box = self._lit_box.grown(-14, -1)
        self._light = block_light(world.ids, *world.cells(self._lit_box))
        palette, cells = world.cells(box)
        found = np.argwhere(np.array([it not in AIR and it != UNKNOWN for it in palette])[cells]).tolist()
        self._blocks: dict[Position, str] = {shifted(box.low, (x, y, z)): palette[cells[x, z, y]] for x, z, y in found}

    def paint(self, degrees: float, scale: float, sprites: Sequence[Sprite] = ()) -> Image.Image:
        """From the south at 0 degrees, and from the east at 90. A block is `scale` pixels wide."""
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        eye = np.array([sin * math.cos(_PITCH), math.sin(_PITCH), cos * math.cos(_PITCH)])
        right = np.array([cos, 0, -sin])
        down = np.cross(right, eye)
        normals = [it for it in _FACES if eye @ it > 0]
        seen = [at for at in self._blocks if not all(is_whole(self._block(shifted(at, it))) for it in normals)]
        faces = [(float(eye @ at), *face) for at in seen for face in self._faces(at, normals, eye.tolist())]
        for center, size, color in sprites:
            square = [center + (right * x + down * y) * size / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
            faces.append((float(eye @ np.subtract(center, 0.5)), [it.tolist() for it in square], color))
        _, corners, colors = zip(*sorted(faces, key=lambda it: it[0]), strict=True)
        points = np.array(corners) @ np.array([right, down]).T * scale * _FINER
        points -= points.min(axis=(0, 1))
        width, height = (points.max(axis=(0, 1)) + _FINER).astype(int).tolist()
        image = Image.new("RGB", (width, height), NIGHT_SKY if self._is_night else DAY_SKY)
        canvas = ImageDraw.Draw(image)
        for outline, color in zip(points.reshape(-1, 8).tolist(), colors, strict=True):
            canvas.polygon(outline, color, tuple(int(it * 0.92) for it in color))
        return image.reduce(_FINER)

    def _faces(self, at: Position, normals: list[Position], eye: list[float]) -> list[tuple[list[list[float]], Color]]:
        return [
            (_face(at, part, normal), self._color(at, part, normal))
            for part in sorted(parts_of(at, self._block), key=lambda it: _depth(it, eye))
            for normal in normals
            if not (_touches(part, normal) and is_whole(self._block(shifted(at, normal))))
        ]

    def _block(self, position: Position) -> str:
        return self._blocks.get(position, "air")

    def _color(self, at: Position, part: Part, normal: Position) -> Color:
        if part.glows:
            return part.color
        color = part.top if part.top and normal[1] else part.color
        shade = _FACES[normal] * (0.97 + zlib.crc32(repr(at).encode()) % 7 / 100)
        before = shifted(at, normal)
        if not self._is_night:
            shade *= 0.8 if self._is_in_shadow(before) else 1
            return tuple(min(255, int(it * shade)) for it in color)
        low = self._lit_box.low
        cells = (np.subtract(it, low) for it in (at, before))
        level = max(int(self._light[x, z, y]) for x, y, z in cells) / 15
        tint = (0.34 + 0.8 * level, 0.33 + 0.65 * level, 0.38 + 0.3 * level) if level else (0.1, 0.13, 0.4)
        return tuple(min(255, int(it * shade * by)) for it, by in zip(color, tint, strict=True))

    def _is_in_shadow(self, position: Position) -> bool:
        ray = (shifted(position, [round(it * step) for it in _SUNWARD]) for step in range(9))
        return any(is_whole(it) or "_stairs" in it or "_slab" in it for it in map(self._block, ray))


def _depth(part: Part, eye: list[float]) -> tuple[float, float]:
    x1, y1, z1, x2, _, z2 = part.extent
    return y1 >= 7, (x1 + x2) * eye[0] + (z1 + z2) * eye[2] + y1


def _touches(part: Part, normal: Position) -> bool:
    axis = [abs(it) for it in normal].index(1)
    return part.extent[axis + 3] == 16 if normal[axis] > 0 else part.extent[axis] == 0


def _face(at: Position, part: Part, normal: Position) -> list[list[float]]:
    axis = [abs(it) for it in normal].index(1)
    corners = []
    for ends in ((0, 0), (0, 3), (3, 3), (3, 0)):
        picks = [*ends[:axis], 3 * (normal[axis] > 0), *ends[axis:]]
        corners.append([at[index] + part.extent[index + pick] / 16 for index, pick in enumerate(picks)])
    return corners
