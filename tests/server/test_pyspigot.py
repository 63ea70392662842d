"""The PySpigot project, in a separate and unmodified Jython that src/pyspigot/ sets up as PySpigot does."""

import os
import shutil
import subprocess
import zipfile

from fake_model import FakeModel, actions, completion
from flat_village import flat_village
from lab_support import JAR, ROOT
from stand_in import IDLE, PATIENCE, Session

from utilityagent import __version__
from utilityagent.config import load_settings
from utilityagent.util.errors import BadInput
from utilityagent_lab.runs.journals import days_in, journals_in
from utilityagent_lab.standin.process import SERVER_JAR, find_java

PROJECT_ZIP = JAR.with_name("UtilityAgent-PySpigot.zip")
HARNESS = ROOT / "build/pyspigot"
PEN = actions({"action": "build_pen"})

LATE_IMPORT = """
from utilityagent.extend import framework

@framework("Utility is the version of requests.", empty=0)
def late_import(creatures):
    import requests
    return float(requests.__version__.rpartition(".")[0])
"""

NEIGHBOR = """
import __builtin__, distutils, json, sys

def finds(name):
    try:
        return bool(__import__(name))
    except ImportError:
        return False

logger.info("site %s, our agent %s" % ("site" in sys.modules, finds("utilityagent")))
json.dumps = __builtin__.sorted = None
"""


def install_pyspigot(server):
    """Returns its folder, with our project unzipped there."""
    home = server / "plugins/PySpigot"
    zipfile.ZipFile(PROJECT_ZIP).extractall(home / "projects")
    shutil.copy(HARNESS / "harness.jar", home.parent)
    for name in ("projects.jar", "jython-standalone.jar"):
        (home / name).symlink_to(HARNESS / name)
    return home


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def pyspigot(server, words, expected):
    server.type(f"pyspigot {words}")
    return server.expect(expected)


def until_idle_after(server, days):
    folder = server.plugin_folder
    server.run_until(lambda: journals_in(folder) and sum(bool(day.end) for day in days_in(folder)) == days, PATIENCE)
    server.settle()


def test_load_a_day_unload_and_load_again(tmp_path):
    folder = tmp_path / "my sërver"
    home = install_pyspigot(folder)
    for library in ("requests", "yaml", "attr", "six", "typing", "utilityagent"):
        write(home / f"python-libs/{library}.py", "raise AssertionError('another version was imported')")
    shutil.copytree(home / "projects/UtilityAgent", home / "projects/Copy")
    shutil.copytree(home / "projects/UtilityAgent", home / "projects/Old")
    old = home / "projects/Old/main.py"
    write(old, old.read_text().replace(f'"{__version__}"', '"0.0.1"'))
    write(folder / "plugins/UtilityAgent/extensions/late.py", LATE_IMPORT)

    script = ["A pen.", PEN, dict(completion("Too late."), delay=60), "Light.", actions({"action": "light_up"})]
    config = "runtime: pyspigot\nethics: {framework: late-import}\nmodel: {url: '%s'}"
    with FakeModel(*script) as model, Session(folder, flat_village(0, "1.21.4"), config % model.url) as server:
        server.expect("Enabled PySpigot")
        server.ask("status", "type /pyspigot load UtilityAgent")
        pyspigot(
            server, "load Old v0.9.1", f"This project is version 0.0.1, but UtilityAgent.jar is version {__version__}"
        )
        server.expect("Could not load Old")

        pyspigot(server, "load UtilityAgent v0.9.1", "Loaded UtilityAgent")
        server.ask("start world 0 64 0", "Adopted")
        until_idle_after(server, 1)
        pyspigot(server, "load Copy v0.9.1", "Another copy of this project is already loaded")

        server.type("utilityagent now")
        server.run_until(lambda: len(model.requests) == 3, PATIENCE)
        pyspigot(server, "unload UtilityAgent", "Unloaded UtilityAgent")
        server.ask("status", "waiting for its PySpigot project")

        pyspigot(server, "load UtilityAgent snapshot", "Loaded UtilityAgent")
        server.expect("Carrying on")
        server.type("utilityagent now")
        until_idle_after(server, 3)
        pyspigot(server, "unload UtilityAgent", "Unloaded UtilityAgent")
        server.ask("status", "waiting for its PySpigot project")

    days = days_in(folder)
    assert [(day.outcome, day.utility) for day in days] == [("acted", 2.27), ("failed", 2.27), ("acted", 2.27)]
    assert days[1].end.error.startswith("The agent was stopped")
    assert [line for line in server.lines if "deprecated" in line or "The agent failed" in line] == []
    assert not (server.plugin_folder / ".runtime").exists(), "our own Jython was unpacked"


def test_our_own_jython_and_another_plugins_never_meet(tmp_path, monkeypatch):
    home = install_pyspigot(tmp_path)
    write(home / "projects/Neighbor/main.py", NEIGHBOR)
    write(tmp_path / "plugins/UtilityAgent/extensions/late.py", LATE_IMPORT)
    # As if a Jython that started before ours had left its path among the server's properties.
    write(tmp_path / "theirs/simplejson.py", "raise AssertionError('another path was followed')")
    monkeypatch.setenv("JDK_JAVA_OPTIONS", f'"-Dpython.path={tmp_path / "theirs"}"')

    with Session(tmp_path, flat_village(0, "1.21.4"), IDLE + "ethics: {framework: late-import}") as server:
        server.expect("Ready")
        pyspigot(server, "load UtilityAgent snapshot", "already runs in its own Jython")
        server.expect("Could not load UtilityAgent")
        assert pyspigot(server, "load Neighbor snapshot", "[PySpigot]").endswith("site True, our agent False")
        server.ask("start world 0 64 0", "Adopted")
        until_idle_after(server, 1)
    assert [(day.utility, day.end.error) for day in days_in(tmp_path)] == [(2.27, None)]


def test_a_broken_file_starts_our_own_jython_which_names_the_fault(tmp_path):
    with Session(tmp_path, flat_village(0, "1.21.4"), "runtime: pyspigot\nmodel:\n\tname: x\n") as server:
        assert "tab" in server.expect("config.yml, line 3")


def test_java_and_python_read_the_setting_alike(tmp_path):
    chosen = [
        "runtime: pyspigot",
        "# Zoë\r\nRuntime :   PySpigot  # at last\r\nmodel:\r\n  name: Zoë\r\n",
        "'RUNTIME': \" pyspigot \"",
        "---\n  format: 1\n  runtime:\n    pyspigot\n",
        "{format: 1, runtime: 'pyspigot'}",
    ]
    not_chosen = [
        "",
        "runtime:",
        "runtime: Embedded",
        "# runtime: pyspigot",
        "model:\n  name: |\n    runtime: pyspigot",
        "model:\n  runtime: pyspigot",
        "runtime: pyspigott",
        "runtime: [pyspigot]",
        "runtime:pyspigot",
        "runtime: pyspigot\nRuntime: pyspigot",
        "runtime: 'pyspigot",
        "runtime: pyspigot\n\0",
    ]
    encodings = [("", "utf-8"), ("", "cp1252"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
    expected = {}
    for text in chosen + not_chosen:
        for mark, encoding in encodings:
            file = tmp_path / f"{len(expected)}.yml"
            file.write_bytes((mark + text).encode(encoding))
            expected[file] = "pyspigot" if text in chosen else "embedded"

    (tmp_path / "curly.yml").write_text("runtime: \u201cpyspigot\u201d", encoding="utf-8")
    expected[tmp_path / "curly.yml"] = "pyspigot"

    def by_python(file):
        try:
            return load_settings(str(file)).by_key["runtime"]
        except BadInput:
            return "embedded"

    jars = os.pathsep.join(map(str, [JAR, JAR.with_name(SERVER_JAR), HARNESS / "harness.jar"]))
    by_java = subprocess.check_output(
        [find_java(JAR), "-cp", jars, "org.utilityagent.ShowRuntimes", *expected], text=True
    )
    assert dict(zip(expected, by_java.split(), strict=True)) == expected
    assert {file: by_python(file) for file in expected} == expected
