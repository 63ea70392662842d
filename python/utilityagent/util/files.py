"""Reading what we ship, and writing files that survive a crash."""

from __future__ import absolute_import, division, print_function, unicode_literals

import errno
import io
import json
import os
import pkgutil
import shutil
import sys
from typing import Any, Dict

from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput, NoRoom

MOST_MB = 1
"""For a file that a person wrote."""
_ROOM_MB = 8
_DAY_ROOM_MB = 16


def bundled(name, package="utilityagent"):
    # type: (str, str) -> str
    """A file that we ship. Jython has no `importlib.resources`."""
    return (pkgutil.get_data(str(package), str(name)) or b"").decode("utf-8")


def read_text(path):
    # type: (str) -> str
    """A file that a person wrote, in whichever encoding their editor chose."""
    data = _read_bytes(path, (MOST_MB << 20) + 1)
    if len(data) > MOST_MB << 20:
        raise BadInput("%s is over the limit of %d MB." % (path, MOST_MB))
    text = _decoded(data, path)
    if "\0" in text:
        raise BadInput("%s has zero bytes in it, as UTF-16 has. Save it as UTF-8." % path)
    return text


def _read_bytes(path, most=-1):
    # type: (str, int) -> bytes
    try:
        with io.open(path, "rb") as stream:
            return stream.read(most)
    except EnvironmentError as error:
        raise BadInput("Cannot read %s: %s." % (path, error.strerror))


def _decoded(data, path):
    # type: (bytes, str) -> str
    for encoding in ["utf-16"] if data[:2] in (b"\xff\xfe", b"\xfe\xff") else ["utf-8-sig", "cp1252"]:
        try:
            return data.decode(encoding).replace("\r\n", "\n")
        except UnicodeDecodeError:
            continue
    raise BadInput("%s is not text. Save it as UTF-8." % path)


def make_folder(path):
    # type: (str) -> None
    try:
        os.makedirs(path)
    except OSError as error:
        if error.errno != errno.EEXIST:
            raise


def require_room(folder):
    # type: (str) -> None
    """Call it before changing the world, so that what happens can be recorded."""
    if _free_bytes(folder) < _ROOM_MB << 20:
        raise NoRoom("The disk has under %d MB free, so nothing more was changed. Make some room." % _ROOM_MB)


def require_room_for_a_day(folder):
    # type: (str) -> None
    """It asks for more than a command does, so that a day which is begun and paid for can be finished."""
    make_folder(folder)
    if _free_bytes(folder) < _DAY_ROOM_MB << 20:
        raise NoRoom("No day was begun, because the disk of %s has under %d MB free." % (folder, _DAY_ROOM_MB))


def _free_bytes(folder):
    # type: (str) -> int
    if sys.version_info[0] > 2:
        return shutil.disk_usage(folder).free
    else:
        from java.io import File

        return File(folder).getUsableSpace()


def write_durably(path, text, mode):
    # type: (str, str, str) -> None
    with io.open(path, mode) as stream:
        stream.write(text.encode("utf-8"))
        stream.flush()
        os.fsync(stream.fileno())


def replace_json(path, value):
    # type: (str, Any) -> None
    replace_text(path, to_json(value))


def replace_text(path, text):
    # type: (str, str) -> None
    """A reader sees the old file or the new one, never a part."""
    write_durably(path + ".part", text, "wb")
    if sys.version_info[0] > 2:
        os.replace(path + ".part", path)
    else:  # Jython's os.rename may refuse to overwrite on Windows.
        from java.io import File
        from java.nio.file import Files, StandardCopyOption

        Files.move(File(path + ".part").toPath(), File(path).toPath(), StandardCopyOption.ATOMIC_MOVE)


def require_format(document, newest, path):
    # type: (Any, int, str) -> None
    found = document.get("format") if isinstance(document, dict) else None
    if not isinstance(found, int):
        raise BadInput("%s is not one of UtilityAgent's files: it has no format version." % path)
    if found > newest:
        raise BadInput("%s has format %d, and this version reads up to %d. Upgrade to open it." % (path, found, newest))


def read_json(path, newest_format):
    # type: (str, int) -> Dict[str, Any]
    try:
        document = json.loads(_decoded(_read_bytes(path), path))  # type: Dict[str, Any]
    except (RuntimeError, ValueError):  # The first is for nesting with no end.
        raise BadInput("%s is damaged: it is not JSON." % path)
    require_format(document, newest_format, path)
    return document
