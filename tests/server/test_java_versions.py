"""Paper needs Java 21 up to 1.21.11, and Java 25 from 26.1."""

import subprocess

import pytest
from fake_model import FakeModel, actions
from lab_support import JAR, ROOT, cli, log_of


@pytest.mark.parametrize("java, game", [("21", "1.21.4"), ("25", "26.2")])
def test_the_jar_runs_a_day(tmp_path, java, game):
    home = subprocess.check_output([ROOT / "tools/java-home", java], text=True).strip()
    with FakeModel("A pen.", actions({"action": "build_pen"})) as model:
        options = ["--days=1", f"--game-version={game}", f"--set=model.url={model.url}", "--out", tmp_path / "out"]
        result = cli("run", "--jar", JAR, *options, env={"JAVA_HOME": home, "JDK_JAVA_OPTIONS": "-showversion"})
    assert result.returncode == 0, result.stderr
    assert f'version "{java}' in (tmp_path / "out/jvm-errors.log").read_text()
    assert [day["outcome"] for day in log_of(tmp_path / "out")] == ["acted"]
