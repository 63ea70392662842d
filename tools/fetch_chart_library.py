"""Fetch Chart.js by version and hash, into the page's static files. Gradle runs this, and so does pip's build."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

VERSION = "4.6.4"
SHA256 = "a04f842bfea01c4823062901f3ce7f7cb707cc2e8f54dce35061fe607ee15aa5"
"""Of the archive that npm gives."""
TARGET = Path(__file__).resolve().parents[1] / "python/utilityagent/page/static/lib/chart.js"

_STAMP = f"// {SHA256}\n".encode()


def is_fetched() -> bool:
    return TARGET.is_file() and TARGET.read_bytes().endswith(_STAMP)


def fetch() -> None:
    if is_fetched():
        return
    if not (npm := shutil.which("npm")):
        sys.exit("Chart.js has not been fetched, and npm is missing. `make setup` fetches it, with an npm of its own.")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"chart.js@{VERSION}", "--prefer-offline", "--ignore-scripts", "--loglevel=error"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        archive = Path(folder, f"chart.js-{VERSION}.tgz")
        if (found := hashlib.sha256(archive.read_bytes()).hexdigest()) != SHA256:
            sys.exit(f"The SHA-256 of {archive.name} is {found}, not {SHA256}")
        with tarfile.open(archive) as files:
            stream = files.extractfile("package/dist/chart.umd.min.js")
            assert stream
            # A browser's tools would ask for the source map, which we do not ship.
            script = stream.read().partition(b"//# sourceMappingURL=")[0]
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_bytes(script + _STAMP)


if __name__ == "__main__":
    fetch()
