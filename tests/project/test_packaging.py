"""What we hand out: the Python package, the jar and the PySpigot zip."""

import io
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from lab_support import JAR, ROOT

PROJECT_ZIP = JAR.with_name("UtilityAgent-PySpigot.zip")
NOTICE = (ROOT / "NOTICE.md").read_text(encoding="utf-8")
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
CHART_LIBRARY = "utilityagent/page/static/lib/chart.js"
IN_THE_PACKAGE = {"python/utilityagent/": "utilityagent/", "python/utilityagent_lab/": "utilityagent_lab/"}


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH" and not name.startswith("GIT_")}
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=540)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it stands, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    git = [
        "git",
        f"--git-dir={folder}",
        f"--work-tree={ROOT}",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@localhost",
    ]
    run("git", "init", "--bare", cwd=folder)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=As it stands", cwd=ROOT)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", ["wheel", "repository"])
def test_once_installed_it_runs_and_reports_far_from_the_checkout(tmp_path, request, source):
    path = request.getfixturevalue(source)
    venv.create(tmp_path / "venv", symlinks=True)
    python, command = tmp_path / "venv/bin/python", tmp_path / "venv/bin/utilityagent"
    # It borrows our dependencies. Python reads no .pth file in a borrowed folder, so the checkout stays out of sight.
    packages = next(tmp_path.glob("venv/lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    wanted = path if source == "wheel" else f"git+{path.as_uri()}"
    run(python, "-m", "pip", "install", *OFFLINE, "--ignore-installed", "--no-compile", wanted, cwd=tmp_path)

    path_seen = run(python, "-c", "import sys; print(*sys.path, sep='\\n')", cwd=tmp_path).splitlines()
    assert str(ROOT / "python") not in path_seen
    run(command, "run", "--scenario=siege", "--days=2", "--set=agent.planner=rules", "--out=out", cwd=tmp_path)
    assert "utility" in run(command, "observe", "--prompt", cwd=tmp_path).lower()
    run(command, "report", "out", "--out=report.html", cwd=tmp_path)
    assert "</html>" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_wheel_holds_the_packages_and_their_data_and_no_more(wheel, repository):
    expected = {
        target + name.removeprefix(folder)
        for name in run("git", "ls-tree", "-r", "--name-only", "HEAD", cwd=repository).splitlines()
        for folder, target in IN_THE_PACKAGE.items()
        if name.startswith(folder)
    }
    assert {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name} == expected | {CHART_LIBRARY}


def notices(heading):
    """The paths that each row of this section's table covers, and those of its license texts."""
    section = NOTICE.partition(f"## {heading}")[2].partition("\n## ")[0]
    rows = [line.split("|") for line in section.splitlines() if line.startswith("|")][2:]
    return [(re.findall("`(.+?)`", row[2]), re.findall("`(.+?)`", row[4])) for row in rows]


@pytest.mark.parametrize(
    "archive, top, bundle, ours",
    [
        (JAR, "", "runtime/jython.jar", ("META-INF/MANIFEST.MF", "org/utilityagent/", "org/python/jline/console/User")),
        (JAR, "", "runtime/python.zip", ("utilityagent/", "functools32$", "importlib_metadata$")),
        (PROJECT_ZIP, "UtilityAgent/", "python.zip", ("utilityagent/", "functools32$", "importlib_metadata$")),
    ],
)
def test_everything_bundled_has_a_notice_and_its_license_text(archive, top, bundle, ours):
    outer = ZipFile(archive)
    names = ZipFile(io.BytesIO(outer.read(top + bundle))).namelist()
    files = [name for name in names if not name.endswith("/") and ".dist-info/" not in name]
    rows = notices(f"In {Path(bundle).name}")
    covered = tuple(path for paths, _ in rows for path in paths)
    assert [name for name in files if not name.startswith(covered + ours)] == []
    assert [path for path in covered if not any(name.startswith(path) for name in files)] == []
    for paths, texts in rows:
        assert texts, paths
        for text in texts:
            inside = text if text == "NOTICE.md" else f"licenses/{text}"
            words = outer.read(top + inside).decode(errors="replace")
            assert re.search("(?i)copyright|licen[cs]e|Apache Software Foundation", words), text
            assert not re.search(r"(?m)^package [\w.]+;", words), text


@pytest.mark.jvm
def test_the_notices_that_the_apache_license_asks_for_go_with_the_code():
    for archive, top in ((JAR, ""), (PROJECT_ZIP, "UtilityAgent/")):
        assert b"Kenneth Reitz" in ZipFile(archive).read(f"{top}licenses/requests/NOTICE")
    nettys = ZipFile(JAR).read("licenses/netty/NOTICE.txt").decode()
    assert nettys.startswith("This product contains") and "JCTools" in nettys and "Cassandra" not in nettys
    ours = ZipFile(JAR).read("NOTICE.md").decode()
    assert [
        it for it in ("The Netty Project", "QOS.ch", "Apache Harmony", "JCTools", "JSR-166") if it not in ours
    ] == []


def test_the_notices_name_the_versions_that_we_bundle():
    pins = re.findall(r"(?m)^([\w-]+)==(\S+)", (ROOT / "requirements/jython.txt").read_text())
    assert pins
    assert [name for name, version in pins if f"| {name} {version} |" not in NOTICE] == []


def test_make_hands_gradle_its_python_whole_in_a_folder_with_any_name(tmp_path):
    checkout = tmp_path.resolve() / "Zoë's $HOME clone"
    (checkout / "tools").mkdir(parents=True)
    (checkout / "tools/gradle").write_text("#!/bin/sh\nprintf '%s\\n' \"$@\" > arguments\n")
    (checkout / "tools/gradle").chmod(0o755)
    run("make", "--file", ROOT / "Makefile", "--assume-old", "setup", "jar", cwd=checkout)
    assert f"-Ppython={checkout}/.venv/bin/python" in (checkout / "arguments").read_text(encoding="utf-8").splitlines()
