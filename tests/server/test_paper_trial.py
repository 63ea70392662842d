"""`make test-paper` from end to end, with the stand-in's console where Paper's would be."""

import hashlib
import shlex
import signal

import paper_console
import paper_run
import paper_trial
import pytest
from lab_support import JAR, command_line, log_of
from mock_site import MockSite, Reply
from paper_console import Console

from utilityagent.messages import chat
from utilityagent.util.errors import HostFault, Problem

MEADOW = "format: 1\nland: {hills: 0}\nvillage: {houses: 0, farms: 0, lamps: 0}\n"


@pytest.fixture
def try_paper(tmp_path, monkeypatch):
    """Runs it with a `java` that notes its arguments and starts the stand-in, after some shell commands."""
    (tmp_path / "meadow.yml").write_text(MEADOW)
    monkeypatch.setattr(paper_run, "SERVERS", tmp_path)

    def run(version, major, first=""):
        java = tmp_path / "jdk/bin/java"
        java.parent.mkdir(parents=True)
        (tmp_path / "jdk/release").write_text(f'JAVA_VERSION="{major}"\n')
        monkeypatch.setenv(f"JAVA_HOME_{major}_X64", str(tmp_path / "jdk"))
        server = command_line("server", f"--jar={JAR.name}", "--out=.", "--scenario=../meadow.yml")
        # The stand-in would load the jar twice if it stayed in plugins/.
        script = ["#!/bin/sh -e", 'echo "$@" > arguments', f"mv plugins/{JAR.name} .", first]
        java.write_text("\n".join([*script, f"exec {shlex.join(map(str, server))} --game-version={version}\n"]))
        java.chmod(0o755)
        with MockSite() as site:
            jar = {"url": f"{site.url}/paper.jar", "checksums": {"sha256": hashlib.sha256(b"Paper").hexdigest()}}
            builds = [{"id": 7, "channel": "STABLE", "downloads": {"server:default": jar}}]
            site.replies = {f"GET /projects/paper/versions/{version}/builds": Reply(builds)}
            site.replies["GET /paper.jar"] = Reply(b"Paper")
            paper_run.main([version, "--accept-eula", "--contact=you@example.org", "--api", site.url])

    return run


def test_it_passes_the_self_test_and_three_days(try_paper, tmp_path, capsys):
    try_paper("26.2", 25)
    folder = tmp_path / "26.2"
    assert capsys.readouterr().out.endswith("Paper 26.2 passed the self-test and 3 days.\n")
    assert (folder / "arguments").read_text().endswith("-jar paper.jar --nogui\n")
    assert "server-ip=127.0.0.1\n" in (folder / "server.properties").read_text()
    assert "Self-test passed" in (folder / "plugins/UtilityAgent/selftest.txt").read_text(encoding="utf-8")
    assert "Disabled UtilityAgent" in (folder / "console.log").read_text(encoding="utf-8")
    days = log_of(folder)
    assert [(it["day"], it["tokens"]["input"]) for it in days] == [(1, 0), (2, 0), (3, 0)]
    assert sum(it["blocks_changed"] for it in days) > 0


def test_a_failed_self_test_is_reported_beside_the_crash_that_follows_it(try_paper, monkeypatch, capsys):
    ask = Console.ask

    def crash_at_the_days(console, command, *answers):
        if command.startswith("ua start"):
            console.process.kill()
        return ask(console, command, *answers)

    monkeypatch.setattr(Console, "ask", crash_at_the_days)
    nowhere = "echo 'guard: {keep-out: [[-9999, -64, -9999, 9999, 319, 9999]]}' >> plugins/UtilityAgent/config.yml"
    with pytest.raises(Problem, match="Not every version passed"):
        try_paper("1.21.4", 21, nowhere)
    verdict, selftest, crash = capsys.readouterr().out.splitlines()[-3:]
    assert verdict == "Paper 1.21.4 FAILED."
    assert selftest.startswith("  Self-test FAILED: ")
    assert crash.startswith("  The server exited with status -9 before an answer to `ua start")


def test_a_server_that_hangs_is_given_up_on_and_killed(tmp_path, monkeypatch):
    with Console(command_line("server", "--jar", JAR, "--out=."), tmp_path) as console:
        console.expect("its start", [chat.READY], paper_trial.SECONDS_FOR_LONG_STEPS)
        console.process.send_signal(signal.SIGSTOP)
        monkeypatch.setattr(paper_console, "SECONDS_TO_ANSWER", 1)
        monkeypatch.setattr(paper_console, "SECONDS_TO_STOP", 1)
        with pytest.raises(HostFault, match="Gave up after waiting 1 s for an answer to `ua list`"):
            console.ask("ua list", "village")
    assert console.process.returncode == -signal.SIGKILL
