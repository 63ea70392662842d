"""`/utilityagent doctor`, on a server that keeps to our assumptions and on one that breaks each in turn."""

import pytest
from fake_model import FakeModel, completion
from flat_village import flat_village
from lab_support import snapshot
from lies import QUICK
from stand_in import IDLE, PATIENCE, Session, operator, using

from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.clock import advance

CHECKS = {
    *("feedback of success", "feedback of failure", "dry run of a good line", "dry run of a bad line"),
    *("chunk loading", "snapshots", "clock", "pausing"),
}


class Patient(Session):
    is_ticking = True

    def tick(self):
        advance(self.world, self.is_ticking)
        super().tick()

    def examine(self, player=None):
        """The report's lines."""
        self.ask("doctor", "Checking.", player)
        for _ in range(1300 * self.is_stalled):  # A game minute, without the pauses of `expect`.
            self.tick()
        self.expect("; Minecraft ")
        first = self._read - 1
        self.expect(" failed.")
        return self.lines[first : self._read]


def marked(lines, mark):
    return {line.split("] ")[1].split(":")[0] for line in lines if f"[{mark}]" in line}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Patient(tmp_path_factory.mktemp("doctor"), flat_village(0, "1.21.4"), IDLE) as server:
        yield server


@pytest.mark.parametrize("version", ["1.21.4", "26.2"])
def test_it_passes_changes_nothing_and_holds_up_no_verb(tmp_path, version):
    world, box = flat_village(0, version), Box(0, 56, 0, 15, 80, 15)
    before = snapshot(world, box)[0]
    ready = dict(completion('{"ready": true}'), delay=600)
    with FakeModel(ready, ready) as model, Patient(tmp_path, world, using(model)) as server:
        server.type("utilityagent doctor")
        server.run_until(lambda: model.requests, PATIENCE)
        server.ask("doctor", "A check is already under way.")
        server.ask("list", "No village has been adopted yet.")
        model.hurry()
        server.expect("No check failed.")
        lines = server.examine()
        assert f"; stand-in for Paper {version}; Minecraft {version}; Java " in lines[0]
        assert marked(lines, "ok") >= CHECKS | {"settings", "model"}

        server.configure("village:\n  radius: wide\n")
        lines = server.examine(operator(world, (3.5, 64, 3.5)))
        assert (marked(lines, "FAILED"), marked(lines, "ok")) == ({"settings"}, CHECKS)
        assert lines[-1].startswith("1 check failed."), "the log has them too"
        server.expect("(to Alex) 1 check failed.")
    assert str(tmp_path) not in "".join(server.lines)
    assert snapshot(world, box)[0] == before and not (server.plugin_folder / "villages").exists()


@pytest.mark.parametrize("check", QUICK)
def test_a_server_that_answers_otherwise_is_caught(shared, check):
    for lie in QUICK[check]:
        with lie.tell(shared):
            lines = shared.examine()
        assert marked(lines, "FAILED") == {check} and lie.caught_by in "".join(lines)


@pytest.mark.parametrize(
    "part, attribute, value, check",
    [
        (None, "is_stalled", True, "chunk loading"),
        ("state", "wants_to_pause", True, "pausing"),
    ],
)
def test_a_server_that_behaves_otherwise_is_caught(shared, monkeypatch, part, attribute, value, check):
    monkeypatch.setattr(getattr(shared, part) if part else shared, attribute, value)
    assert marked(shared.examine(), "FAILED") == {check}


def test_a_server_that_would_pause_is_noted(shared):
    properties = shared.plugin_folder.parents[1] / "server.properties"
    properties.write_text("pause-when-empty-seconds=60\n")
    assert "pausing" in marked(shared.examine(), "note")
    properties.unlink()
