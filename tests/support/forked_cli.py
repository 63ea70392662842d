"""Runs `utilityagent` in a new process that is forked with the lab imported, which saves a second on each call."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["utilityagent_lab.cli.verbs"])


def run_forked(command, stdin, timeout):
    """As `subprocess.run` does, with the output captured as text."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_text(stdin)
        process = _FORKS.Process(target=_run, args=(command, dict(os.environ), streams))
        process.start()
        try:
            process.join(timeout)
            if process.is_alive():
                raise subprocess.TimeoutExpired(command, timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(command, process.exitcode, *(it.read_text() for it in streams[1:]))


def _run(command, environment, streams):
    from utilityagent_lab.cli.verbs import main

    for descriptor, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), descriptor)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = list(map(str, command))
    with open(0) as sys.stdin:
        main()
