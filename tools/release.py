"""Gathers a release into one folder, if its jar, PySpigot zip and wheel agree. It sends nothing anywhere."""

import argparse
import email
import hashlib
import io
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import yaml

from utilityagent import __version__
from utilityagent.util.errors import BadInput
from utilityagent_lab.cli.verbs import reporting_problems

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "build/release"

# These two carry no version, so that an upgrade overwrites the old file instead of lying beside it.
JAR = "UtilityAgent.jar"
PROJECT = "UtilityAgent-PySpigot.zip"
WHEEL = f"utilityagent-{__version__}-py3-none-any.whl"
CHECKSUMS = "SHA256SUMS"


def gather(built: Path, folder: Path, tag: str | None) -> None:
    """The checksums come last, so a folder without them is not a release."""
    shutil.rmtree(folder, ignore_errors=True)
    if tag not in (None, f"v{__version__}"):
        raise BadInput(f"The tag is {tag}, but python/utilityagent/__init__.py asks for v{__version__}.")
    folder.mkdir(parents=True)
    for name in (JAR, PROJECT):
        shutil.copyfile(built / name, folder / name)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    if faults := list(disagreements(folder)):
        raise BadInput("\n".join(["The files do not make one release.", *faults]))
    (folder / CHECKSUMS).write_text(checksums(folder), encoding="ascii")


def checksums(folder: Path) -> str:
    """As `sha256sum --check` reads them."""
    digests = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in (JAR, PROJECT, WHEEL)}
    return "".join(f"{digest}  {name}\n" for name, digest in digests.items())


def require_intact(folder: Path) -> None:
    if not all((folder / name).is_file() for name in (JAR, PROJECT, WHEEL, CHECKSUMS)):
        raise BadInput(f"{folder} does not hold a release of version {__version__}. Run `make release`.")
    if (folder / CHECKSUMS).read_text(encoding="ascii") != checksums(folder):
        raise BadInput(f"The files in {folder} do not match {CHECKSUMS}. Run `make release` again.")


def disagreements(folder: Path) -> Iterator[str]:
    jar, project, wheel = (ZipFile(io.BytesIO((folder / name).read_bytes())) for name in (JAR, PROJECT, WHEEL))
    about = f"utilityagent-{__version__}.dist-info"
    versions = {
        "The jar's plugin.yml": yaml.safe_load(jar.read("plugin.yml"))["version"],
        "The jar's manifest": email.message_from_bytes(jar.read("META-INF/MANIFEST.MF"))["Implementation-Version"],
        "The zip's main.py": "".join(
            re.findall('(?m)^VERSION = "(.*)"', project.read("UtilityAgent/main.py").decode())
        ),
        "The wheel": email.message_from_bytes(wheel.read(f"{about}/METADATA"))["Version"],
    }
    for place, version in versions.items():
        if version != __version__:
            yield f"{place} has version {version}, not {__version__}."
    for name in ("LICENSE", "NOTICE.md"):
        copies = {jar.read(name), project.read(f"UtilityAgent/{name}"), wheel.read(f"{about}/licenses/{name}")}
        if copies != {(ROOT / name).read_bytes()}:
            yield f"They do not all carry the checkout's {name}."
    compiled = jar.read("runtime/python.zip")
    if project.read("UtilityAgent/python.zip") != compiled:
        yield "The jar and the zip hold different agents."
    in_jar, in_wheel = _agent_in(ZipFile(io.BytesIO(compiled))), _agent_in(wheel)
    for name in sorted({name for name, _ in in_jar ^ in_wheel}):
        yield f"The jar and the wheel differ in {name}."


def _agent_in(archive: ZipFile) -> set[tuple[str, int | None]]:
    """Each file with its CRC. The jar's modules are compiled, so of those only the names can be compared."""
    files = {it.filename.replace("$py.class", ".py"): it.CRC for it in archive.infolist() if not it.is_dir()}
    return {
        (name, None if name.endswith(".py") else crc) for name, crc in files.items() if name.startswith("utilityagent/")
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="make release ARGS=...", description=__doc__)
    parser.add_argument("--tag", help="the git tag, which must be v and the version")
    gather(ROOT / "build/libs", FOLDER, parser.parse_args().tag)
    print(f"UtilityAgent {__version__} is in {FOLDER.relative_to(ROOT)}/:")
    print((FOLDER / CHECKSUMS).read_text(encoding="ascii"), end="")


if __name__ == "__main__":
    reporting_problems(main)
