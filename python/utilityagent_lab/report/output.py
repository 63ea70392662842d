"""Writes the report's file, and never over anything but an earlier report."""

import contextlib
import os
from pathlib import Path

from utilityagent.util.errors import BadInput

FORMAT = 1
GENERATOR = "UtilityAgent report"
_SIGNATURE = f'<meta name="generator" content="{GENERATOR}'.encode()


def check_can_replace(out: Path) -> None:
    try:
        if out.is_dir():
            raise BadInput(f"{out} is a folder. Give --out a file's name, such as {out / 'report.html'}.")
        if out.exists() and not (out.is_file() and _is_report_or_empty(out)):
            raise BadInput(f"{out} exists and is not an earlier report, so it was left alone. Choose another --out.")
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}.") from None


def _is_report_or_empty(path: Path) -> bool:
    with path.open("rb") as stream:
        start = stream.read(200)
    return not start or _SIGNATURE in start


def save(out: Path, html: str) -> None:
    """A failure leaves the earlier report whole."""
    target = out.resolve()
    part = target.with_name(f".report-{os.getpid()}.part")
    try:
        if not target.parent.exists():
            target.parent.mkdir(parents=True)
        part.write_text(html, encoding="utf-8", errors="replace", newline="\n")
        part.replace(target)
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}.") from None
    finally:
        with contextlib.suppress(OSError):
            part.unlink()
