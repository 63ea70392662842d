"""Finds or installs a model server, and runs it on a free loopback port for as long as it is needed."""

import contextlib
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import requests

from utilityagent.util.errors import BadInput
from utilityagent_lab.display import note

TOOLS = (Path(__file__).parents[3] / ".tools").resolve()  # Ollama refuses to import through a symbolic link.

_SECONDS_TO_START = 120


def find_program(name: str, package: str, website: str) -> str:
    """Our own copy, or the one on the path, or else one installed from conda-forge."""
    prefix = TOOLS / package.partition("=")[0]
    own = prefix / "bin" / name
    if found := (str(own) if own.is_file() else shutil.which(name)):
        return found
    if not shutil.which("micromamba"):
        raise BadInput(f"{name} is missing. Install it ({website}), or micromamba (https://mamba.readthedocs.io).")
    note(f"Installing {name} into .tools/ (once)...")
    create = ["micromamba", "create", "-y", "-q", "-p", str(prefix), "--override-channels", "-c", "conda-forge"]
    run_or_fail([*create, package], f"{name} could not be installed")
    return str(own)


def free_address() -> str:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{probe.getsockname()[1]}"


@contextlib.contextmanager
def running(command: list[str], ready_url: str, log: Path, env: dict[str, str] | None = None) -> Iterator[None]:
    with log.open("w") as output, subprocess.Popen(command, env=env, stdout=output, stderr=output) as server:
        try:
            if not _comes_up(server, ready_url):
                raise BadInput(f"{Path(command[0]).name} did not start. See {log}.")
            yield
        finally:
            server.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                server.wait(15)
            server.kill()


def run_or_fail(command: list[str], failure: str, env: dict[str, str] | None = None) -> None:
    result = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if result.returncode:
        raise BadInput(f"{failure}: {(result.stderr.strip().splitlines() or ['no reason given'])[-1]}")


def _comes_up(server: "subprocess.Popen[bytes]", url: str) -> bool:
    deadline = time.monotonic() + _SECONDS_TO_START
    with requests.Session() as session:
        session.trust_env = False
        while server.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(requests.RequestException):
                if session.get(url, timeout=30).ok:
                    return True
            time.sleep(0.2)
    return False
