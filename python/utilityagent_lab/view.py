"""`utilityagent view`: the server's page, for folders on this machine. It can look, and has no verbs."""

import json
import re
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from utilityagent.journal.file import JOURNAL
from utilityagent.page import POLICY, Archive, static
from utilityagent.util.errors import BadInput
from utilityagent_lab.runs.journals import journals_in

_ADDRESS = "127.0.0.1"
_OWN_NAMES = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)
_JSON = "application/json"


class Villages:
    """Those in a folder. It is looked through again and again, since a run may be adding to it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._archives: dict[Path, Archive] = {}
        if not folder.is_dir():
            raise BadInput(
                f"{folder} is a file. Give its folder." if folder.exists() else f"There is no folder {folder}."
            )
        if not self.by_name():
            raise BadInput(
                f"There is no {JOURNAL} in {folder}. "
                "Give the --out of a run or an experiment, or a folder copied from a server."
            )

    def by_name(self) -> dict[str, Archive]:
        found = {it.parent.name: it.parent for it in journals_in(self._folder)}
        runs = self._folder / "runs"
        found |= {
            ", ".join(it.parent.relative_to(runs).parts): it.parent for it in sorted(runs.glob(f"*/*/*/{JOURNAL}"))
        }
        return {name: self._archives.setdefault(path, Archive(str(path))) for name, path in found.items()}

    def live(self) -> dict[str, Any]:
        villages = [{"name": name, "version": it.version()} for name, it in self.by_name().items()]
        return {"may": [], "villages": villages, "messages": [], "last": 0}


class _Handler(BaseHTTPRequestHandler):
    """Answers as the jar does."""

    timeout = 30

    def __init__(self, villages: Villages, *arguments: Any) -> None:
        self._villages = villages
        super().__init__(*arguments)

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        # Another site can point a name of its own at this address, and would then be let in by the browser.
        if not _OWN_NAMES.fullmatch(self.headers.get("Host", "")):
            return self._refuse(HTTPStatus.FORBIDDEN, f"This page answers only as {_ADDRESS} or localhost.")
        match [unquote(it) for it in url.path.split("/")[1:]]:
            case [name] if found := static(name or "index.html"):
                self._send(HTTPStatus.OK, *found)
            case ["api", "live"]:
                self._send(HTTPStatus.OK, _JSON, json.dumps(self._villages.live()).encode())
            case ["api", "data", name, part] if archive := self._villages.by_name().get(name):
                try:
                    self._send(HTTPStatus.OK, _JSON, archive.answer(part, dict(parse_qsl(url.query))).encode())
                except BadInput as problem:
                    self._refuse(HTTPStatus.BAD_REQUEST, str(problem))
            case _:
                self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send(status, _JSON, json.dumps({"error": why}).encode())

    def _send(self, status: HTTPStatus, content_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # The reader closed the page.
            super().handle()

    def log_message(self, *_: Any) -> None:
        """A request every two seconds is no news."""


def open_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """Port 0 takes any that is free. Raises `BadInput`."""
    try:
        return ThreadingHTTPServer((_ADDRESS, port), partial(_Handler, Villages(folder)))
    except OSError as error:
        raise BadInput(
            f"Cannot listen on port {port}: {error.strerror}. Choose another --port, or 0 for any."
        ) from None


def url_of(server: ThreadingHTTPServer) -> str:
    return f"http://{_ADDRESS}:{server.server_port}/"
