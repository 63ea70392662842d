"""The live page when the agent runs in PySpigot's Jython."""

import shutil
import zipfile

from flat_village import flat_village
from lab_support import JAR, ROOT
from stand_in import IDLE, SMALL, Session
from web_support import Tab, free_port, is_free


def test_it_is_served_until_the_project_is_unloaded(tmp_path):
    home, harness, port = tmp_path / "plugins/PySpigot", ROOT / "build/pyspigot", free_port()
    zipfile.ZipFile(JAR.with_name("UtilityAgent-PySpigot.zip")).extractall(home / "projects")
    shutil.copy(harness / "harness.jar", home.parent)
    for name in ("projects.jar", "jython-standalone.jar"):
        (home / name).symlink_to(harness / name)

    config = f"runtime: pyspigot\n{IDLE}{SMALL}web: {{enabled: true, port: {port}}}"
    with Session(tmp_path, flat_village(0, "1.21.4"), config) as server:
        server.expect("Enabled PySpigot")
        server.type("pyspigot load UtilityAgent v0.9.1")
        server.expect("The live page listens")
        server.ask("start world 0 64 0", "Result")
        tab = Tab(server)
        served = [tab.send("GET", ""), tab.send("GET", "page.js"), tab.data("history"), tab.data("day?number=1")]
        assert [it.status_code for it in served] == [200] * 4
        assert tab.click("pause")[0].startswith("Paused")
        server.ask("report", "Wrote")

        server.type("pyspigot unload UtilityAgent")
        server.expect("Unloaded UtilityAgent")
        server.settle()
        assert is_free(port)
