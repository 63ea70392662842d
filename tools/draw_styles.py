"""Draws docs/admin/builds.png: a hamlet that the agent builds on a bare crossroads, and a house in each other style."""

import tempfile
from pathlib import Path

from block_painter import DAY_SKY, Painter
from draw_builds import carry_out
from PIL import Image, ImageDraw, ImageFont

from utilityagent.minecraft.ids import OLDEST_VERSION
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.scenarios import CENTER
from utilityagent_lab.scenarios.land import hills, world_of

_WIDTH, _HEIGHT = 1200, 864
_HAMLET = ["build_house:north", "build_house:east", "build_house:west", "build_pen:southwest", "build_farm:southeast"]
# Each with its ground, one block that gives the village its style, and which house is drawn.
_OTHERS = {
    "Desert": ("sand", "cut_sandstone", 0),
    "Savanna": ("grass", "acacia_planks", 0),
    "Taiga": ("grass", "spruce_planks", 1),
    "Snowy": ("snow", "spruce_planks", 0),
}


def crossroads(ground: str, *commands: str) -> SandboxHost:
    host = SandboxHost(world_of(hills(0, 0, 0), ground, 0, OLDEST_VERSION), Box.around(CENTER, 27, 24))
    for street in ("-27 {y} -1 27 {y} 1", "-1 {y} -27 1 {y} 27"):
        host.ask([f"fill {street.format(y=64)} air", f"fill {street.format(y=63)} dirt_path"])
    host.ask(["setblock 0 64 0 bell", *commands])
    return host


def hamlet() -> Image.Image:
    host = crossroads("grass")
    with tempfile.TemporaryDirectory() as folder:
        carry_out(host, [*_HAMLET, "build_wall", "light_up"], folder)
    return Painter(host.world, host.box._replace(y1=63)).paint(32, 15.2)


def house(ground: str, sign: str, which: int) -> Image.Image:
    host = crossroads(ground, f"setblock 27 64 27 {sign}")
    with tempfile.TemporaryDirectory() as folder:
        (order,) = carry_out(host, ["build_house:northeast", "build_house:northwest"][: which + 1], folder)[-1].orders
    assert order.build
    door = next(it for it in order.commands if "half=lower" in it)
    front = next(90 * turn for turn, side in enumerate(("north", "west", "south", "east")) if side in door)
    return Painter(host.world, order.build.box.grown(3, 0)._replace(y1=63, y2=75)).paint(front + 32, 16.5)


def main() -> None:
    page, whole = Image.new("RGB", (_WIDTH, _HEIGHT), DAY_SKY), hamlet()
    page.paste(whole, ((_WIDTH - whole.width) // 2, 8))
    canvas, font = ImageDraw.Draw(page), ImageFont.load_default(18)
    canvas.text((40, 40), "Plains", "#333", font)
    for index, (name, style) in enumerate(_OTHERS.items()):
        picture, middle = house(*style), _WIDTH * (2 * index + 1) // (2 * len(_OTHERS))
        page.paste(picture, (middle - picture.width // 2, _HEIGHT - 36 - picture.height))
        canvas.text((middle, _HEIGHT - 20), name, "#333", font, "mm")
    small = page.quantize(192, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(Path(__file__).parent.parent / "docs/admin/builds.png", optimize=True)


if __name__ == "__main__":
    main()
