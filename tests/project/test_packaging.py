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
EXTRAS = ("gymnasium", "inspect_ai", "distributed", "dask", "matplotlib", "huggingface_hub")
AN_EPISODE = """
import gymnasium, utilityagent_lab
env = gymnasium.make("UtilityAgent/Village-v1", days=1, settings={"village.radius": 24})
env.reset(seed=0)
print(env.step("summon 2 cows")[2])
"""
IN_THE_PACKAGE = {"python/utilityagent/": "utilityagent/", "python/utilityagent_lab/": "utilityagent_lab/"}


def run(*command, cwd, input="", fails=False):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH" and not name.startswith("GIT_")}
    result = subprocess.run(command, cwd=cwd, env=env, input=input, capture_output=True, text=True, timeout=540)
    assert bool(result.returncode) == fails, result.stdout + result.stderr
    return result.stderr if fails else result.stdout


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


class Installed:
    """A new environment, which borrows our dependencies and cannot see the checkout."""

    def __init__(self, folder, wanted):
        venv.create(folder / "venv", symlinks=True)
        self.folder, self.packages = folder, next(folder.glob("venv/lib/*/site-packages"))
        (folder / "borrowed").mkdir()
        # Python reads no .pth file in a borrowed folder.
        (self.packages / "borrowed.pth").write_text(str(folder / "borrowed"))
        self.borrow(lambda name: not name.startswith(("utilityagent", *EXTRAS)))
        self.run("python", "-m", "pip", "install", *OFFLINE, "--no-compile", wanted)
        assert str(ROOT / "python") not in self.python("import sys; print(*sys.path, sep='\\n')").splitlines()

    def borrow(self, is_wanted):
        for path in Path(sysconfig.get_path("purelib")).iterdir():
            if is_wanted(path.name):
                (self.folder / "borrowed" / path.name).symlink_to(path)

    def run(self, program, *arguments, **more):
        return run(self.folder / "venv/bin" / program, *arguments, cwd=self.folder, **more)

    def python(self, code, **more):
        return self.run("python", "-c", code, **more)

    def files(self):
        paths = (it for it in self.packages.glob("utilityagent*/**/*") if it.is_file() and it.suffix != ".pyc")
        of_the_source = ("RECORD", "direct_url.json")
        return {it.relative_to(self.packages): it.read_bytes() for it in paths if it.name not in of_the_source}


@pytest.fixture(scope="module")
def installed(tmp_path_factory, wheel):
    return Installed(tmp_path_factory.mktemp("installed"), wheel)


def test_once_installed_from_a_git_url_it_is_what_the_wheel_gives(tmp_path, repository, installed):
    files = Installed(tmp_path, f"git+{repository.as_uri()}").files()
    assert files == installed.files() and Path("utilityagent_lab/py.typed") in files


def test_once_installed_it_runs_plays_and_reports_with_no_extra(installed):
    small = ("--set=village.radius=24", "--days=1")
    installed.run("utilityagent", "run", "--scenario=siege", *small, "--set=agent.planner=rules", "--out=out/run")
    assert "utility" in installed.run("utilityagent", "observe", "--prompt", "--set=agent.wording=colony").lower()
    assert "worst-off" in installed.run("utilityagent", "play", "--scenario=last-potion", "--out=out/me", input="A\n")
    installed.run("utilityagent", "benchmark", "--quick", "--dry-run", "--set=agent.planner=rules", "--out=suite")
    installed.run("utilityagent", "report", "out", "--out=report.html")
    assert "</html>" in (installed.folder / "report.html").read_text(encoding="utf-8")
    assert installed.python("import utilityagent_lab as lab; print(*lab.load('out').runs.planner)") == "person rules\n"


def test_once_installed_it_names_the_extra_that_is_missing_and_works_with_it(tmp_path, wheel):
    it = Installed(tmp_path, wheel)
    assert "utilityagent[gym]" in it.python("import utilityagent_lab.gym.village", fails=True)
    assert "utilityagent[inspect]" in it.python("import utilityagent_lab.evals.tasks", fails=True)
    on_a_cluster = ("prompts", "--set=agent.planner=idle", "--scheduler=inproc://none", "--out=out")
    assert "utilityagent[cluster]" in it.run("utilityagent", "experiment", *on_a_cluster, fails=True)

    it.borrow(lambda name: name.startswith(EXTRAS))
    assert it.python(AN_EPISODE) == "True\n"
    # Inspect names a task differently from a wheel than from a checkout.
    one_sample = ("utilityagent/dilemmas", "--model=mockllm/model", "-T", "scenarios=last-potion", "--limit=1")
    assert "follows" in it.run("python", "-m", "inspect_ai", "eval", *one_sample)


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
