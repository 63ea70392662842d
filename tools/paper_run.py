"""Fetches real Paper servers, starts each with our jar, and runs the self-test and three days with no model."""

import argparse
import re
import shutil
import subprocess
from pathlib import Path

import paper_download
import paper_trial
from paper_console import Console

from utilityagent.minecraft.ids import NEWEST_VERSION, OLDEST_VERSION, version_numbers
from utilityagent.util.errors import BadInput, Problem
from utilityagent_lab.cli.verbs import reporting_problems

ROOT = Path(__file__).resolve().parents[1]
PLUGIN = ROOT / "build/libs/UtilityAgent.jar"
SERVERS = ROOT / "build/paper"

_ENDS = {"oldest": OLDEST_VERSION, "newest": NEWEST_VERSION}
_EULA = (
    "Paper runs only for those who accept the Minecraft EULA, and only you can do that. Read"
    " https://aka.ms/MinecraftEULA, and if you accept it, add --accept-eula:\n"
    '  make test-paper ARGS="--accept-eula --contact=you@example.org"'
)
_CONTACT = "PaperMC asks who is downloading. Give --contact an email address or a URL, in ASCII."


def try_version(version: str, api: str, contact: str) -> list[str]:
    """Returns its faults. Call it only for a user who has accepted the EULA."""
    folder = SERVERS / version
    shutil.rmtree(folder, ignore_errors=True)
    paper_trial.prepare(folder, PLUGIN)
    faults: list[str] = []
    try:
        build = paper_download.download(api, version, contact, folder / "paper.jar")
        print(f"Starting Paper {version}, build {build.number} ({build.channel}), in {folder}", flush=True)
        options = ["-Xmx2G", "-Dcom.mojang.eula.agree=true", "-Dterminal.jline=false", "-Dterminal.ansi=false"]
        with Console([java_for(version), *options, "-jar", "paper.jar", "--nogui"], folder) as console:
            for fault in paper_trial.run(console, folder):
                faults.append(fault)  # One by one, so that a later crash loses none.
    except Problem as problem:
        faults.append(str(problem))
    return faults


def java_for(version: str) -> Path:
    major = "25" if version_numbers(version) >= [26] else "21"
    found = subprocess.run([ROOT / "tools/java-home", major], stdout=subprocess.PIPE, text=True, check=False)
    if found.returncode:
        raise Problem(f"It needs Java {major}, which could not be found or installed.")
    return Path(found.stdout.strip(), "bin/java")


def _version(word: str) -> str:
    version = _ENDS.get(word.lower(), word)
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)+(-[\w-]+)?", version) or version_numbers(version) < version_numbers(
        OLDEST_VERSION
    ):
        raise argparse.ArgumentTypeError(f"{word} is not oldest, newest, or a version from {OLDEST_VERSION} on")
    return version


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="make test-paper ARGS=...", description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "versions", nargs="*", type=_version, default=list(_ENDS.values()), help="oldest, newest, or such as 1.21.8"
    )
    parser.add_argument("--accept-eula", action="store_true", help="you accept https://aka.ms/MinecraftEULA")
    parser.add_argument("--contact", default="", help="an email address or a URL, which is sent to PaperMC")
    parser.add_argument("--api", default=paper_download.API, help="the address of a mirror of the download service")
    given = parser.parse_args(arguments)
    if not given.accept_eula:
        raise BadInput(_EULA)
    if not re.fullmatch(r"[!-~]+(@|://)[!-~]+", given.contact):
        raise BadInput(_CONTACT)
    results = {it: try_version(it, given.api.rstrip("/"), given.contact) for it in dict.fromkeys(given.versions)}
    for version, faults in results.items():
        verdict = "FAILED" if faults else f"passed the self-test and {paper_trial.DAYS} days"
        print(f"Paper {version} {verdict}.", *faults, sep="\n  ", flush=True)
    if any(results.values()):
        raise Problem(f"Not every version passed. Each server's folder, with any console.log, is in {SERVERS}.")


if __name__ == "__main__":
    reporting_problems(main)
