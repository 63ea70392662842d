"""A world with villages that the game generated, for those who have no save at hand.

It is one of the test worlds of Hive Games' Chunker (MIT), and is not ours to ship.
"""

import hashlib
import io
import zipfile
from pathlib import Path

import requests

from utilityagent.util.errors import BadInput
from utilityagent_lab.display import note

NAME = "plains-1.20.5"
URL = (
    "https://raw.githubusercontent.com/HiveGamesOSS/Chunker/c428524b2ab78378bb722a4be4f28712ee893b7c"
    "/cli/src/test/resources/integration/worlds/JAVA_1_20_5.zip"
)
SHA256 = "2b2a76265f08ba7e676516ce99165b5f01a159de985f3c971a7f7f7789cfc995"


def world(tools: Path, url: str = URL, sha256: str = SHA256) -> Path:
    """The copy that the tests use, if it is beside the checkout, or else one downloaded into its `.tools`."""
    folder = tools / "worlds" / NAME
    for copy in (tools.parent.parent / "shared/worlds" / NAME, folder):
        if copy.is_dir():
            return copy
    note("Downloading a world that the game generated, from the tests of Hive Games' Chunker (3 MB, once)...")
    try:
        response = requests.get(url, timeout=60)
        response.raise_for_status()
    except requests.RequestException as error:
        raise BadInput(f"It could not be downloaded ({type(error).__name__}).") from error
    if hashlib.sha256(response.content).hexdigest() != sha256:
        raise BadInput("What was downloaded is not that world: its checksum differs.")
    unpacked = folder.with_name(f"{NAME}.part")
    zipfile.ZipFile(io.BytesIO(response.content)).extractall(unpacked)
    return unpacked.rename(folder)
