"""Puts the release's jar on Modrinth, or links it from Hangar. Without the owner's token it makes no request."""

import argparse
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import release
import requests

from utilityagent import __version__
from utilityagent.minecraft.ids import NEWEST_VERSION, OLDEST_VERSION, version_numbers
from utilityagent.util.errors import BadInput, Problem
from utilityagent.util.text import plain
from utilityagent_lab.cli.verbs import reporting_problems

APIS = {"modrinth": "https://api.modrinth.com/v2", "hangar": "https://hangar.papermc.io/api/v1"}
_SECONDS = 300


@dataclass(frozen=True)
class Site:
    """The owner's project on one site."""

    name: str
    api: str
    project: str
    repository: str
    """The address of the GitHub repository, whose release must already be public."""
    token: str = field(repr=False)

    @property
    def notes(self) -> str:
        page = f"{self.repository}/releases/tag/v{__version__}"
        return f"The notes, the PySpigot project and the checksums are in [the release on GitHub]({page})."

    def ask(self, method: str, path: str, authorization: str | None, **request: Any) -> Any:
        headers = {"User-Agent": f"UtilityAgent/{__version__} ({self.repository})", "Authorization": authorization}
        try:
            reply = requests.request(
                method, self.api + path, headers=headers, timeout=_SECONDS, allow_redirects=False, **request
            )
            if not 200 <= reply.status_code < 300:
                reason = plain(reply.text.replace(self.token, "[token]"), 300)
                raise Problem(f"{self.name} answered {method} {path} with {reply.status_code}. {reason}".strip())
            return reply.json()
        except requests.RequestException as error:
            # Its text has the whole URL, where Hangar takes its key.
            raise Problem(f"{self.name} gave no usable answer to {method} {path}: {type(error).__name__}.") from None


def to_modrinth(site: Site, folder: Path) -> str:
    project = site.ask("GET", f"/project/{site.project}", site.token)["id"]
    # Modrinth allows two versions with one number, which a second run of the workflow would make.
    if any(it["version_number"] == __version__ for it in site.ask("GET", f"/project/{project}/version", site.token)):
        return f"Modrinth already has version {__version__}, so nothing was uploaded."
    # It takes no range of game versions, only names from its own list.
    games = [it["version"] for it in site.ask("GET", "/tag/game_version", None) if it["version_type"] == "release"]
    oldest, newest = version_numbers(OLDEST_VERSION), version_numbers(NEWEST_VERSION)
    version = {
        "project_id": project,
        "name": f"UtilityAgent {__version__}",
        "version_number": __version__,
        "version_type": "release",
        "changelog": site.notes,
        "game_versions": [it for it in games if oldest <= version_numbers(it) <= newest],
        "loaders": ["paper"],
        "dependencies": [],
        "featured": False,
        "file_parts": ["jar"],
        "primary_file": "jar",
    }
    jar = (release.JAR, (folder / release.JAR).read_bytes(), "application/java-archive")
    site.ask("POST", "/version", site.token, files={"data": _json_part(version), "jar": jar})
    return f"Modrinth now has version {__version__}."


def to_hangar(site: Site) -> str:
    """As a link, because the jar is larger than the 10 MB that Hangar allows a file."""
    session = site.ask("POST", "/authenticate", None, params={"apiKey": site.token})["token"]
    jar = f"{site.repository}/releases/download/v{__version__}/{release.JAR}"
    version = {
        "version": __version__,
        "channel": "Release",
        "description": site.notes,
        "platformDependencies": {"PAPER": [f"{OLDEST_VERSION}-{NEWEST_VERSION}"]},
        "pluginDependencies": {},
        "files": [{"platforms": ["PAPER"], "externalUrl": jar}],
    }
    parts = {"versionUpload": _json_part(version)}
    site.ask("POST", f"/projects/{site.project}/upload", f"HangarAuth {session}", files=parts)
    return f"Hangar now links version {__version__} to {jar}."


def _json_part(value: object) -> tuple[None, str, str]:
    return None, json.dumps(value), "application/json"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="The token is in MODRINTH_TOKEN or HANGAR_TOKEN.")
    parser.add_argument("site", choices=APIS)
    parser.add_argument("project", help="its slug on that site")
    parser.add_argument("repository", help="the address of the GitHub repository")
    parser.add_argument("--api", help="another address for the site's API, such as its staging server's")
    given = parser.parse_args(arguments)
    name, variable = given.site.title(), f"{given.site.upper()}_TOKEN"
    if not (token := os.environ.get(variable, "").strip()):
        raise BadInput(f"{variable} is not set, so nothing was sent to {name}.")
    release.require_intact(release.FOLDER)
    site = Site(name, (given.api or APIS[given.site]).rstrip("/"), given.project, given.repository.rstrip("/"), token)
    print(to_modrinth(site, release.FOLDER) if given.site == "modrinth" else to_hangar(site))


if __name__ == "__main__":
    reporting_problems(main)
