"""`make test-paper`, against a mock of the download service and small scripts in place of a server."""

import hashlib
import signal
import sys
from types import SimpleNamespace

import paper_console
import paper_run
import pytest
import yaml
from lab_support import ROOT
from mock_site import MockSite, Reply
from paper_console import Console
from paper_download import download
from paper_trial import faults_in

from utilityagent.util.errors import BadInput, HostFault, Problem

CONTACT = "you@example.org"
BUILDS = "GET /projects/paper/versions/1.21.4/builds"


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(paper_run, "SERVERS", tmp_path / "servers")
    with MockSite() as mock:
        yield mock


def offer(site, channels):
    """Build N has the Nth channel, and its jar reads `build N`."""
    builds = []
    for number, channel in enumerate(channels, 1):
        jar = f"build {number}".encode()
        site.replies[f"GET /{number}.jar"] = Reply(jar)
        server = {"url": f"{site.url}/{number}.jar", "checksums": {"sha256": hashlib.sha256(jar).hexdigest()}}
        builds.insert(0, {"id": number, "channel": channel, "downloads": {"server:default": server}})
    site.replies[BUILDS] = Reply(builds)


@pytest.mark.parametrize("channels, number", [(["STABLE", "STABLE", "BETA"], 2), (["ALPHA", "BETA", "BETA"], 3)])
def test_it_fetches_the_newest_stable_build_or_else_the_newest(site, tmp_path, channels, number):
    offer(site, channels)
    build = download(site.url, "1.21.4", CONTACT, tmp_path / "paper.jar")
    assert (build.number, build.channel) == (number, channels[number - 1].lower())
    assert (tmp_path / "paper.jar").read_text() == f"build {number}"
    assert [it.headers["User-Agent"].endswith(f"({CONTACT})") for it in site.requests] == [True, True]


@pytest.mark.parametrize(
    "line, reply, reason",
    [
        ("GET /1.jar", Reply(b"another jar"), "The SHA-256 of .* It was not kept"),
        ("GET /1.jar", Reply(b"bui", 200, [("Content-Length", "7")]), "Could not fetch"),
        ("GET /1.jar", Reply(b"", 503), "answered 503"),
        (BUILDS, Reply({"ok": False, "message": "No such version"}, 404), "answered 404.*No such version"),
        (BUILDS, Reply({"ok": False, "message": "Gone"}), "not a list of builds.*Gone"),
        (BUILDS, Reply(b"<html>Sign in"), "not a list of builds.*Sign in"),
        (BUILDS, Reply([{"id": 1, "channel": "STABLE", "downloads": {"server:default": {"url": ""}}}]), "checksums"),
        (BUILDS, Reply([]), "Paper 1.21.4 has no builds"),
    ],
)
def test_a_bad_download_is_explained_and_not_kept(site, tmp_path, line, reply, reason):
    offer(site, ["STABLE"])
    site.replies[line] = reply
    with pytest.raises(Problem, match=reason):
        download(site.url, "1.21.4", CONTACT, tmp_path / "paper.jar")
    assert not (tmp_path / "paper.jar").exists()


@pytest.mark.parametrize(
    "arguments, reason",
    [
        ([f"--contact={CONTACT}"], "only you can do that"),
        (["--accept-eula"], "Give --contact"),
        (["--accept-eula", "--contact=me"], "Give --contact"),
    ],
)
def test_nothing_is_fetched_or_written_until_the_user_has_agreed(site, monkeypatch, arguments, reason):
    monkeypatch.setenv("EULA", "true")
    with pytest.raises(BadInput, match=reason):
        paper_run.main([*arguments, "--api", site.url])
    assert (site.requests, paper_run.SERVERS.exists()) == ([], False)


@pytest.mark.parametrize("word", ["--accept", "1.21.3", "latest", "../26.2"])
def test_half_a_word_accepts_nothing_and_a_version_must_be_supported(site, capsys, word):
    with pytest.raises(SystemExit, match="2"):
        paper_run.main([word, f"--contact={CONTACT}", "--api", site.url])
    assert word in capsys.readouterr().err


def test_no_workflow_or_recipe_accepts_the_eula_for_anyone():
    workflows = sorted((ROOT / ".github/workflows").iterdir())
    lines = [line.strip() for path in [ROOT / "Makefile", *workflows] for line in path.read_text().splitlines()]
    assert [it for it in lines if "--accept-eula" in it] == ["EULA: ${{ inputs.accept-eula && '--accept-eula' || '' }}"]
    triggers = yaml.safe_load((ROOT / ".github/workflows/paper.yml").read_text())[True]  # YAML reads `on` as true.
    assert list(triggers) == ["workflow_dispatch"]
    assert triggers["workflow_dispatch"]["inputs"]["accept-eula"]["default"] is False


def test_by_default_it_tries_both_ends_even_if_the_first_fails(site, monkeypatch, capsys):
    monkeypatch.setattr(paper_run, "PLUGIN", ROOT / "plugin.yml")
    with pytest.raises(Problem, match="Not every version passed"):
        paper_run.main(["--accept-eula", f"--contact={CONTACT}", "--api", site.url])
    assert [it.line for it in site.requests] == [BUILDS, BUILDS.replace("1.21.4", "26.2")]
    assert [it for it in capsys.readouterr().out.splitlines() if "FAILED" in it] == [
        "Paper 1.21.4 FAILED.",
        "Paper 26.2 FAILED.",
    ]


def server(folder, script):
    return Console([sys.executable, "-uc", script], folder)


@pytest.mark.parametrize(
    "line",
    [
        "[12:00:01 ERROR]: Could not load plugin 'UtilityAgent.jar' in folder 'plugins'",
        "[12:00:01 ERROR]: Error occurred while enabling UtilityAgent v0.1.0 (Is it up to date?)",
        "[12:00:01 ERROR]: Could not pass event EntityDeathEvent to UtilityAgent v0.1.0",
        "[12:00:01 WARN]: [UtilityAgent] Task #4 for UtilityAgent v0.1.0 generated an exception",
        "[12:00:01 ERROR]: [UtilityAgent] The agent failed",
        "[12:00:01 INFO]: [UtilityAgent] UtilityAgent hit a bug. The server log has the details.",
    ],
)
def test_a_fault_of_the_plugins_in_the_log_fails_at_once(tmp_path, line):
    with server(tmp_path, f"print({line!r}); print('Done'); input()") as console, pytest.raises(HostFault) as raised:
        console.expect("its start", ["Done"], 120)
    assert line in str(raised.value)


def test_warnings_and_stray_bytes_are_only_logged(tmp_path):
    warning = b"[ERROR]: WARNING: System::load has been called by jffi (plugins/UtilityAgent/jython.jar) \xff\r\n"
    with server(tmp_path, f"import os; os.write(1, {warning!r}); print('[INFO]: Done (3 s)!'); input()") as console:
        assert console.expect("its start", ["Done (%d s)"], 120) == "Done (3 s)!"
        console.stop()
    assert "System::load" in (tmp_path / "console.log").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "ending, reason",
    [("exit(3)", "stopped with status 3"), ("print('Error occurred while disabling UtilityAgent')", "had a fault")],
)
def test_a_bad_stop_fails(tmp_path, ending, reason):
    with server(tmp_path, f"input(); {ending}") as console, pytest.raises(HostFault, match=reason):
        console.stop()


def test_a_server_that_only_chatters_is_asked_for_its_threads_and_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(paper_console, "SECONDS_TO_STOP", 1)
    script = (
        "import os, signal, time; signal.signal(signal.SIGQUIT, lambda *_: os.write(1, b'Threads\\n')); print('Up')\n"
        "while True: os.write(1, b'Still here\\n'); time.sleep(0.01)"
    )
    with server(tmp_path, script) as console:
        console.expect("its start", ["Up"], 120)
        with pytest.raises(HostFault, match=r"Gave up after waiting 1 s for a miracle"):
            console.expect("a miracle", ["Done"], 1)
        console.expect("its threads", ["Threads"], 120)
    assert console.process.returncode == -signal.SIGKILL


def day(number, **changes):
    usual = {"outcome": "acted", "error": None, "results": [], "creatures": {"villager": 4}, "final": number == 3}
    return SimpleNamespace(number=number, **usual | changes)


REJECTED = SimpleNamespace(status="error", text="fill 0 0 0", message="Unknown block")


@pytest.mark.parametrize(
    "days, fault",
    [
        ([day(1), day(2, outcome="no-effect"), day(3, outcome="skipped")], None),
        ([day(1), day(2, outcome="refused"), day(3)], "Day 2 ended as refused."),
        ([day(1, error="It was cut short."), day(2), day(3)], "It was cut short."),
        ([day(1), day(2)], "does not hold 3 days"),
        ([day(1), day(2), day(3, final=None)], "a final reading"),
        ([day(1), day(2, outcome="failed", error="No chunks."), day(3)], "Day 2 ended as failed. No chunks."),
        ([day(1), day(2), day(3, results=[REJECTED])], "On day 3 the server rejected `fill 0 0 0`: Unknown block"),
        ([day(1, creatures={}), day(2), day(3)], "saw 0 of the 4 villagers"),
        ([day(it, outcome="no-effect") for it in (1, 2, 3)], "changed nothing"),
    ],
)
def test_the_days_are_judged_by_their_journal(days, fault):
    assert [fault in it for it in faults_in(days)] == ([True] if fault else [])
