"""Saves as servers write them. Each is made here, from one chunk of stone with a bell and a villager."""

import gzip
import io
import os
import struct
import zlib

import lz4.block
import nbtlib
import pytest
import xxhash

from utilityagent.config import load_settings
from utilityagent.util.errors import BadInput
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.saves import Save
from utilityagent_lab.saves.regions import read_chunk

BLOCKS = """{DataVersion: 4189, Status: "minecraft:full", block_entities: [{x: 8, y: 70, z: 8, id: "minecraft:bell"}],
    sections: [{Y: 3b, block_states: {palette: [{Name: "minecraft:stone"}]}},
               {Y: 4b, block_states: {palette: [{Name: "minecraft:bell"}]}}]}"""
MEETS = 'Brain: {memories: {"minecraft:meeting_point": {value: {pos: [I; %d, 70, 8]}}}}'


def creature(number, kind="villager", more="Age: 0"):
    alive = f"Pos: [3.5d, 64d, 3.5d], Health: 7f, HurtTime: 0s, {more}"
    return f'{{id: "minecraft:{kind}", UUID: [I; 0, 0, 0, {number}], {alive}}}'


def encoded(snbt):
    stream = io.BytesIO()
    nbtlib.File(nbtlib.parse_nbt(snbt)).write(stream)
    return stream.getvalue()


def as_lz4(data):
    packed, checksum = lz4.block.compress(data, store_size=False), xxhash.xxh32_intdigest(data, 0x9747B28C) & 0xFFFFFFF
    return (
        struct.pack("<8sBiiI", b"LZ4Block", 0x26, len(packed), len(data), checksum)
        + packed
        + b"LZ4Block\x16"
        + bytes(12)
    )


PACKERS = {1: gzip.compress, 2: zlib.compress, 3: bytes, 4: as_lz4}


def write_region(folder, *chunks):
    """Each chunk is its compression and its bytes. They go at 0, 0, then 1, 0, and so on."""
    folder.mkdir(parents=True, exist_ok=True)
    header, body = b"", b""
    for x, (compression, data) in enumerate(chunks):
        if compression > 128:
            (folder / f"c.{x}.0.mcc").write_bytes(data)
            data = b""
        header += (2 + x).to_bytes(3) + b"\x01"
        body += (struct.pack(">IB", len(data) + 1, compression) + data).ljust(4096, b"\0")
    (folder / "r.0.0.mca").write_bytes(header.ljust(8192, b"\0") + body)


def write_save(folder, overworld="", creatures=None, chunks=None, data_version=4189, name="1.21.4"):
    write_region(folder / overworld / "region", *(chunks or [(3, encoded(BLOCKS))]))
    write_region(
        folder / overworld / "entities", (3, encoded(f"{{Entities: [{', '.join(creatures or [creature(1)])}]}}"))
    )
    level = f'{{Data: {{DataVersion: {data_version}, Version: {{Name: "{name}"}}}}}}'
    (folder / "level.dat").write_bytes(gzip.compress(encoded(level)))
    return folder


def opened(folder):
    warnings = []
    return open_village(VillageSpec(folder), load_settings(), warnings.append), "\n".join(warnings)


@pytest.mark.parametrize("compression", [1, 2, 3, 4, 130, 132])
def test_every_compression(tmp_path, compression):
    write_save(tmp_path, chunks=[(compression, PACKERS[compression % 128](encoded(BLOCKS)))])
    assert Save(tmp_path).chunk(0, 0).get((5, 60, 5)) == "stone"


def test_lz4_as_the_games_own_library_writes_it(tmp_path):
    """From lz4-java 1.8.0's LZ4BlockOutputStream, with blocks of 64 bytes so that there are several, of both kinds."""
    write_region(
        tmp_path,
        (
            4,
            bytes.fromhex(
                "4c5a34426c6f636b20170000004000000098740d0adf0a000008000474657874007b6101001b5061616161614c5a3442"
                "6c6f636b200b0000004000000023f0f60f1f610100275061616161614c5a34426c6f636b100800000008000000571cbc"
                "016161616178797a004c5a34426c6f636b10000000000000000000000000"
            ),
        ),
    )
    assert read_chunk(tmp_path, 0, 0)["text"] == "a" * 120 + "xyz"


@pytest.mark.parametrize(
    "properties, world, overworld",
    [
        (None, ".", ""),
        (None, "world", ""),
        ("motd=Hi\n", "world", ""),
        ("level-name=Zo\\u00eb's world\r\n", "Zoë's world", ""),
        ("level-name=survival\n", "survival", "dimensions/minecraft/overworld"),
    ],
)
def test_pointing_at_a_servers_folder_finds_the_world(tmp_path, properties, world, overworld):
    write_save(tmp_path / world, overworld, name="26.1.2")
    write_save(tmp_path / "world_nether", "DIM-1")
    if properties:
        (tmp_path / "server.properties").write_text(properties)
    save = Save(tmp_path)
    assert (save.version, save.villages(48)) == ("26.1.2", [((8, 70, 8), 1)])


def test_chunks_that_cannot_be_used_are_named_and_are_never_air(tmp_path):
    whole = encoded(BLOCKS)
    broken = [
        (3, encoded(BLOCKS.replace("minecraft:full", "minecraft:features"))),
        (3, encoded("{DataVersion: 2730, Level: {}}")),
        (3, whole[:-30]),
        (2, zlib.compress(whole)[:-9]),
        (4, as_lz4(whole).replace(b"stone", b"stome")),
        (127, whole),
    ]
    save = Save(write_save(tmp_path, chunks=[(3, whole), *broken]))
    assert [save.chunk(x, 0) for x in range(1, 8)] == [None] * 7
    assert [save.gaps[x, 0].partition(" ")[0] for x in range(1, 8)] == [
        "unfinished",
        "not",
        *["damaged"] * 4,
        "missing",
    ]
    host, warnings = opened(tmp_path)
    assert {host.blocks().at((x, 60, 5)) for x in range(16, 56)} == {"unknown"}
    for line in ("unfinished: (1, 0)", "before 1.18: (2, 0)", "damaged in region/r.0.0.mca (it is cut short): (3, 0)"):
        assert line in warnings


def test_a_chunk_whose_creatures_are_damaged_is_unknown_and_not_empty(tmp_path):
    write_region(write_save(tmp_path) / "entities", (2, b"nonsense"))
    save = Save(tmp_path)
    assert save.chunk(0, 0) is None and save.gaps[0, 0].startswith("damaged in entities/r.0.0.mca")


def test_the_meeting_point_that_most_villagers_share_comes_before_a_bell(tmp_path):
    write_save(tmp_path, creatures=[creature(number, more=MEETS % x) for number, x in enumerate((2, 14, 14))])
    assert Save(tmp_path).villages(48) == [((14, 70, 8), 3)]


def test_a_kind_from_a_newer_version_counts_and_is_named(tmp_path):
    host, warnings = opened(write_save(tmp_path, creatures=[creature(1), creature(2, "moon_calf")]))
    assert [(it.kind, it.health, it.max_health) for it in host.entities()] == [("villager", 7, 20), ("moon_calf", 7, 7)]
    assert "taken to be friendly: moon_calf" in warnings


def test_saves_that_cannot_be_read_say_why(tmp_path):
    write_save(tmp_path / "old", data_version=2730, name="1.17.1")
    (tmp_path / "bds/worlds/Bedrock level/db").mkdir(parents=True)
    (tmp_path / "bds/server.properties").write_text("level-name=Bedrock level")
    write_save(tmp_path / "new")
    (tmp_path / "bare/region").mkdir(parents=True)
    for name, message in {
        "old": "last played in 1.17.1, and only saves from 1.18 on",
        "bds": "is a Bedrock save",
        "lobby.slime": "in the Slime format",
        "bare": "has no region files",
        "castle.mcworld": "is a Bedrock save",
        "new/region/r.0.0.mca": "is a file",
        "new/region": "it has no region folder",
        "nowhere": "There is no save at",
        ".": "holds several saves. Choose one: new, old.",
    }.items():
        with pytest.raises(BadInput, match=message):
            Save(tmp_path / name)


SLAB = "oak_slab[type=%s,waterlogged=false]"


@pytest.mark.parametrize(
    "palette, expected",
    [
        ('"minecraft:oak_slab", "minecraft:grass_block"', [SLAB % "bottom", "grass_block[snowy=false]"]),
        (
            '{"": "minecraft:oak_slab"}, {id: "minecraft:oak_slab", properties: {type: "top"}}',
            [SLAB % "bottom", SLAB % "top"],
        ),
        ('{id: "minecraft:stone"}, {"": "minecraft:moon_rock"}', ["stone", "moon_rock"]),
    ],
)
def test_the_palettes_of_26_3(tmp_path, palette, expected):
    data = ", ".join(["16L"] + ["0L"] * 255)
    blocks = BLOCKS.replace('[{Name: "minecraft:stone"}]', f"[{palette}], data: [L; {data}]").replace("4189", "5023")
    blocks = blocks.replace('{Name: "minecraft:bell"}', '"minecraft:bell"')
    host, warnings = opened(write_save(tmp_path, chunks=[(3, encoded(blocks))], data_version=5023, name="26.3"))
    assert ([host.blocks().at((x, 48, 0)) for x in (0, 1)], "damaged" in warnings) == (expected, False)


@pytest.mark.parametrize("version, reason", [("5023", "damaged in region/"), ("6000", "saved by a newer game")])
def test_an_unknown_form_is_damage_only_in_a_version_that_is_known(tmp_path, version, reason):
    write_save(tmp_path, chunks=[(3, encoded(BLOCKS.replace("Name", "block").replace("4189", version)))])
    with pytest.raises(BadInput, match=f"what could be read of .* The rest is {reason}"):
        opened(tmp_path)


def test_creatures_that_cannot_be_read_are_the_reason_that_no_village_is_found(tmp_path):
    with pytest.raises(BadInput, match=r"The rest is damaged in entities/r\.0\.0\.mca"):
        opened(write_save(tmp_path, creatures=["{Age: 0}"]))


@pytest.mark.parametrize(
    "suffix, name", [(".linear", "the Linear"), (".b_linear", "the Buffered Linear"), (".zz", "an unknown")]
)
def test_a_forks_format_is_named(tmp_path, suffix, name):
    anvil = write_save(tmp_path) / "region/r.0.0.mca"
    anvil.rename(anvil.with_suffix(suffix))
    with pytest.raises(BadInput, match=f"is in {name} format"):
        Save(tmp_path)


def test_of_two_formats_the_newer_is_the_save(tmp_path):
    anvil = write_save(tmp_path) / "region/r.0.0.mca"
    for suffix in (".linear", ".bak"):
        anvil.with_suffix(suffix).touch()
    os.utime(anvil.with_suffix(".linear"), (0, 0))
    assert Save(tmp_path).chunk(0, 0)
    os.utime(anvil.with_suffix(".linear"), (0, anvil.stat().st_mtime + 60))
    with pytest.raises(BadInput, match="Linear format"):
        Save(tmp_path)


def raised(snbt):
    return snbt.replace("Y: 4b", "Y: 29b").replace("70,", "470,").replace("64d", "464d")


@pytest.mark.parametrize(
    "memory, reason",
    [(MEETS % 8, r"taller or deeper than the sandbox.* at 8, 470, 8\."), ("Age: 0", "outside the sandbox's heights")],
)
def test_a_village_above_the_sandbox_is_refused_for_its_height(tmp_path, memory, reason):
    write_save(tmp_path, creatures=[raised(creature(1, more=memory))], chunks=[(3, encoded(raised(BLOCKS)))])
    with pytest.raises(BadInput, match=reason):
        opened(tmp_path)


def test_a_tall_world_opens_at_a_village_that_is_low_enough(tmp_path):
    creatures = [creature(1, more=MEETS % 8), *(raised(creature(it, more=MEETS % 8)) for it in (2, 3))]
    host, warnings = opened(write_save(tmp_path, creatures=creatures, chunks=[(3, encoded(raised(BLOCKS)))]))
    assert (host.box.center, len(Save(tmp_path).chunk(0, 0).first_mobs)) == ((8, 70, 8), 1)
    assert "no village can be opened at 8, 470, 8" in warnings
