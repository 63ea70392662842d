"""An `--out` folder: never one that holds other work, and never used by two commands at once."""

import contextlib
import errno
from collections.abc import Iterator
from pathlib import Path

import filelock

from utilityagent.util.errors import BadInput, NoRoom

_LOCK = ".lock"


def holds(out: Path, marker: str) -> bool:
    """True if the file that marks our own kind of work is there, and False if the folder is new or empty."""
    if (out / marker).is_file():
        return True
    if out.exists() and (not out.is_dir() or {it.name for it in out.iterdir()} - {_LOCK, f"{marker}.part"}):
        raise BadInput(f"{out} already holds something else. Choose an --out that is new or empty.")
    return False


@contextlib.contextmanager
def locked(out: Path) -> Iterator[None]:
    out.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(out / _LOCK).acquire(blocking=False)
    except filelock.Timeout:
        raise BadInput(f"Another utilityagent command is writing to {out}. Wait for it, or stop it.") from None
    with lock:
        yield


@contextlib.contextmanager
def stopping_when_full(out: Path) -> Iterator[None]:
    """For a command that can be carried on."""
    way_forward = "Finished days are kept. Make some room, and the same command carries on."
    try:
        yield
    except NoRoom as problem:
        raise BadInput(f"{problem} {way_forward}") from None
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise BadInput(f"The disk of {error.filename or out} is full. {way_forward}") from None
