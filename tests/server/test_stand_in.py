"""The stand-in punishes the mistakes that Paper does."""

import pytest
from flat_village import flat_village
from lab_support import ROOT
from stand_in import Session

UNKNOWN = "[red: Unknown or incomplete command, see below for error]"


@pytest.mark.parametrize(
    "version, bad_argument, slash",
    [
        ("1.21.4", "true [red: Unknown block type 'minecraft:stoen']", f"false {UNKNOWN}"),
        ("1.21.6", "CommandException", "false []"),
    ],
)
def test_it_is_as_strict_as_paper(tmp_path, version, bad_argument, slash):
    with Session(tmp_path, flat_village(0, version), jar=ROOT / "build/probe/probe.jar") as server:
        server.type("probe")
        server.expect("nested")
    assert dict(line.removeprefix("[Probe] ").split(" = ") for line in server.lines if " = " in line) == {
        "entities unloaded": "0",
        "block unloaded": "true [red: That position is not loaded]",
        "entities loaded": "12",
        "success": "true [Changed the block at 0, 80, 0]",
        "failure": "true [red: Could not set the block]",
        "bad argument": bad_argument,
        "incomplete": f"true {UNKNOWN}",
        "slash": slash,
        "async entities": "IllegalStateException",
        "async dispatch": "IllegalStateException",
        "nested": "true []",
        "late task": "IllegalPluginAccessException",
    }
