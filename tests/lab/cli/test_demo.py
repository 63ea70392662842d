"""The demo's sample world, and its ending. The demo itself is run in tests/server/test_caretaking.py."""

import functools
import hashlib
import http.server
import os
import pty
import shutil
import signal
import subprocess
import sys
import threading

import pytest
from report_support import days, write_journal

from utilityagent.util.errors import BadInput
from utilityagent_lab.saves import sample


@pytest.fixture
def hosted(tmp_path):
    """The address of a zipped world, and its checksum."""
    (tmp_path / "save").mkdir()
    (tmp_path / "save/level.dat").write_text("a world")
    with open(shutil.make_archive(str(tmp_path / "world"), "zip", tmp_path / "save"), "rb") as archive:
        checksum = hashlib.file_digest(archive, "sha256").hexdigest()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/world.zip", checksum
        server.shutdown()


def test_the_world_is_downloaded_once(tmp_path, hosted):
    url, checksum = hosted
    folder = sample.world(tmp_path / "clone/.tools", url, checksum)
    assert (folder / "level.dat").read_text() == "a world"
    assert sample.world(tmp_path / "clone/.tools", url + ".gone", checksum) == folder


def test_one_that_is_missing_or_altered_is_named_and_not_kept(tmp_path, hosted):
    url, checksum = hosted
    with pytest.raises(BadInput, match="could not be downloaded"):
        sample.world(tmp_path / "clone/.tools", url + ".gone", checksum)
    with pytest.raises(BadInput, match="checksum differs"):
        sample.world(tmp_path / "clone/.tools", url, "0" * 64)
    assert not (tmp_path / "clone").exists()


@pytest.mark.slow
def test_it_ends_by_serving_the_page_only_in_a_terminal(tmp_path):
    script = "import pathlib, sys; from utilityagent_lab import demo; demo.show(pathlib.Path(sys.argv[1]))"
    command = [sys.executable, "-c", script, write_journal(tmp_path / "run", days([1, 1]))]
    piped = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300)
    assert piped.returncode == 0 and "utilityagent view" in " ".join(piped.stderr.split())
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs) as shown, open(ours) as terminal:
        os.close(theirs)
        url, is_serving = terminal.readline(), shown.poll() is None
        shown.send_signal(signal.SIGINT)
        assert url.startswith("http://127.0.0.1:") and is_serving and shown.wait() == 0
