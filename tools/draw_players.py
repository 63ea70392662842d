"""Draws the pictures of docs/admin/preview.md and players.md from what the jar sends to players in the stand-in."""

import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from block_models import color_of
from block_painter import Painter
from PIL import Image, ImageDraw, ImageFont

from utilityagent.messages.book import PAGE_LINES
from utilityagent.minecraft.blocks import block_id
from utilityagent.util.geometry import Box, block_of
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.scenarios import generate, load_scenario
from utilityagent_lab.standin.screens import Particle, Piece

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "benchmarks"))

from server_budgets import running, scripted_model  # noqa: E402

PICTURES = ROOT / "docs/admin/pictures"
_FONT = ImageFont.load_default(16)
_LINE, _MARGIN, _CHAT_WIDTH, _PAGE_WIDTH = 22, 12, 760, 200
_DAYS = [
    ("I will build a house, since some villagers have no bed.", {"action": "build_house"}),
    ("I will light up the village. This answers petition 1.", {"action": "light_up"}),
]


def _rgb(color: int) -> tuple[int, int, int]:
    return color >> 16, color >> 8 & 255, color & 255


def _write(canvas: ImageDraw.ImageDraw, pieces: list[Piece], left: int, top: int, width: int, usual: int) -> int:
    """Gives the top of the next line."""
    x = 0.0
    for piece in pieces:
        for word in re.findall(r"\n|[^ \n]+| ", piece.text):
            if word == "\n" or (word != " " and x + _FONT.getlength(word) > width):
                x, top = 0, top + _LINE
            if word != "\n":
                canvas.text((left + x, top), word, _rgb(usual if piece.color is None else piece.color), _FONT)
                x += _FONT.getlength(word)
    return top + _LINE


def chat(lines: Iterable[list[Piece]]) -> Image.Image:
    image = Image.new("RGB", (_CHAT_WIDTH, 1000), (24, 26, 30))
    top = _MARGIN
    for line in lines:
        top = _write(ImageDraw.Draw(image), line, _MARGIN, top, _CHAT_WIDTH - 2 * _MARGIN, 0xFFFFFF) + 4
    return image.crop((0, 0, _CHAT_WIDTH, top + _MARGIN // 2))


def book(pages: list[list[Piece]]) -> Image.Image:
    step, height = _PAGE_WIDTH + _MARGIN, PAGE_LINES * _LINE + 4 * _MARGIN
    image = Image.new("RGB", (step * len(pages) + _MARGIN, height), (110, 74, 44))
    canvas = ImageDraw.Draw(image)
    for index, page in enumerate(pages):
        left = _MARGIN + index * step
        canvas.rectangle((left, _MARGIN, left + _PAGE_WIDTH, height - _MARGIN), (252, 246, 228))
        _write(canvas, page, left + _MARGIN, 2 * _MARGIN, _PAGE_WIDTH, 0)
    return image


def outline(world: World, particles: Iterable[Particle]) -> Image.Image:
    sprites = [
        (it.position, 0.8, color_of(block_id(it.block.removeprefix("minecraft:"))))
        if it.block
        else (it.position, 0.3, _rgb(it.color or 0))
        for it in set(particles)
    ]
    box = Box.holding([block_of(it[0]) for it in sprites]).grown(4, 2)
    return Painter(world, box).paint(30, 30, sorted(sprites))


def _player(world: World, name: str, is_operator: bool) -> Mob:
    player = world.spawn("player", (1.5, 64, 1.5))
    player.name, player.operator = name, is_operator
    return player


def main() -> None:
    world = generate(load_scenario("plains"), 0, "1.21.4")
    alex, sam = _player(world, "Alex", True), _player(world, "Sam", False)
    replies = [text for plan, action in _DAYS for text in (plan, json.dumps({"actions": [action]}))]
    settings = {"agent.approval": True, "players.petitions": True}
    with scripted_model(*replies) as model, running(world, settings | {"model.url": model.url}) as server:
        screens = server.answers["world"].screens

        def types(player: Mob, line: str | None, expected: str) -> None:
            server.expect(expected, lambda: server.type(str(line).removeprefix("/"), player.id))
            server.run_until(server.is_idle)

        types(alex, "ua start world 0 64 0 name Oakhollow", "approve day 1")
        pictures = {"plan": chat(list(screens[alex.id].chat)[-4:])}
        types(alex, screens[alex.id].button("Show"), "Outlined")
        for _ in range(80):
            server.tick()
        pictures["outline"] = outline(world, screens[alex.id].particles)
        types(alex, screens[alex.id].button("Approve"), "Result:")
        types(sam, "ua ask the well is dark at night", "will weigh")
        types(alex, "ua now", "approve day 2")
        types(alex, screens[alex.id].button("Approve"), "was read on day 2")
        types(sam, screens[sam.id].button("Chronicle"), "page 1 of a book")
        pictures |= {"petition": chat(screens[sam.id].chat), "chronicle": book(screens[sam.id].book)}
    PICTURES.mkdir(exist_ok=True)
    for name, image in pictures.items():
        image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
            PICTURES / f"{name}.png", optimize=True
        )


if __name__ == "__main__":
    main()
