"""Fetches a Paper server from PaperMC's download service, and keeps it only if its checksum is right."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import requests

from utilityagent import __version__
from utilityagent.util.errors import Problem
from utilityagent.util.text import plain

API = "https://fill.papermc.io/v3"
_SECONDS = 60


class Build(NamedTuple):
    """One build of one version of Paper."""

    number: int
    channel: str
    url: str
    sha256: str


def download(api: str, version: str, contact: str, target: Path) -> Build:
    """The service refuses a request that does not say whom to contact about it."""
    with requests.Session() as session:
        session.headers["User-Agent"] = f"UtilityAgent/{__version__} ({contact})"
        build = _choose(_get(session, f"{api}/projects/paper/versions/{version}/builds"), version)
        jar = _get(session, build.url).content
    if (found := hashlib.sha256(jar).hexdigest()) != build.sha256:
        raise Problem(f"The SHA-256 of {build.url} is {found}, not {build.sha256}. It was not kept.")
    target.write_bytes(jar)
    return build


def _get(session: requests.Session, url: str) -> requests.Response:
    try:
        reply = session.get(url, timeout=_SECONDS)
    except requests.RequestException as error:
        raise Problem(f"Could not fetch {url}: {error}") from error
    if not reply.ok:
        raise Problem(f"{url} answered {reply.status_code}. {plain(reply.text, 300)}".strip())
    return reply


def _choose(listing: requests.Response, version: str) -> Build:
    """The newest that is stable, or else the newest of all, since a young version has no stable build."""
    try:
        if not (builds := listing.json()):
            raise Problem(f"Paper {version} has no builds.")
        best = max(builds, key=lambda it: (it["channel"] == "STABLE", it["id"]))
        server = best["downloads"]["server:default"]
        return Build(best["id"], best["channel"].lower(), server["url"], server["checksums"]["sha256"])
    except (KeyError, TypeError, ValueError) as error:
        raise Problem(f"{listing.url} is not a list of builds with checksums: {plain(listing.text, 300)}") from error
