"""How soon the live page opens in Chromium, from the jar, when ten villages have 5,000 days each."""

import json
import os
import re
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chromium import launched
from flat_village import flat_village
from journal_size import command, lengthen
from playwright.sync_api import Browser
from server_budgets import JAR, MB

from utilityagent_lab.runs.journals import journal_in
from utilityagent_lab.sandbox import World
from utilityagent_lab.scenarios import CENTER
from utilityagent_lab.standin import StandIn
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER

VILLAGES, DAYS, TARGET_SECONDS = 10, 5000, 2

_STARTS = 3
_REAL_DAYS = 10
_TICK_SECONDS = 0.05
_PATIENCE_MS = 300_000
# The map is drawn with the story. Playwright's own waits look only twice a second.
_UNTIL_OPEN = """async ([day, villages]) => {
    const count = (selector) => document.querySelectorAll(selector).length;
    const isOpen = () => document.querySelector(".story h3")?.textContent.replace(",", "").includes(day)
        && count("#villages a") === villages && count(".plot canvas") === 2;
    while (!isOpen() && performance.now() < 300_000) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
}"""


class Server(StandIn):
    jvm_options = ("-Xms2g", "-Xmx2g", "-XX:+UseG1GC")


def make_villages(folder: Path, world: World) -> None:
    """Copies of one, each 200 blocks from the last. All of them run."""
    config = folder / PLUGIN_FOLDER / "config.yml"
    config.parent.mkdir(parents=True)
    config.write_text(json.dumps({"agent.planner": "random"}))
    with StandIn(JAR, folder, world, lambda line: None) as server:
        for words in ["start world {} {} {} name v0".format(*CENTER)] + ["now"] * (_REAL_DAYS - 1):
            command(server, words)
    journal = journal_in(folder)
    lengthen(journal, [it for it, _ in journal.objects()], DAYS)
    first = Path(journal.path).parent
    saved = json.loads((first / "village.json").read_text())
    for index in range(1, VILLAGES):
        copy = shutil.copytree(first, first.with_name(f"v{index}"))
        (copy / "village.json").write_text(json.dumps(saved | {"name": copy.name, "center": [200 * index, 64, 0]}))
    config.write_text(json.dumps({"agent.planner": "idle", "web.enabled": True, "web.port": 0}))
    print(f"{VILLAGES} journals of {DAYS} days, {os.path.getsize(journal.path) / MB:.0f} MB each", flush=True)


@contextmanager
def ticking(server: StandIn) -> Iterator[None]:
    is_done = threading.Event()

    def tick() -> None:
        while not is_done.wait(_TICK_SECONDS):
            server.tick()

    thread = threading.Thread(target=tick)
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()


def open_page(browser: Browser, link: str) -> tuple[float, float]:
    """With an empty cache. The seconds until the last day's story, map and charts are up, and until all days are."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(_PATIENCE_MS)
        started = time.monotonic()
        with page.expect_response(lambda it: "/history" in it.url and it.ok and it.json()["before"] == 0):
            page.goto(link, wait_until="commit")
            page.evaluate(_UNTIL_OPEN, [f"Day {DAYS}", VILLAGES])
            opened = time.monotonic() - started
        return opened, time.monotonic() - started


def measure(folder: Path, world: World, browser: Browser) -> tuple[tuple[float, float], tuple[float, float]]:
    """The first visit after a start, when nothing has been read or compiled, and a second."""
    lines: list[str] = []
    with Server(JAR, folder, world, lines.append) as server:
        command(server, "web")
        assert sum("Carrying on" in it for it in lines) == VILLAGES, lines
        (link,) = re.findall(r"http\S+#key=\S+", "\n".join(lines))
        with ticking(server):
            first, again = open_page(browser, link), open_page(browser, link)
        started = time.monotonic()
        command(server, "report")
        print(f"report: {time.monotonic() - started:.0f} s. {lines[-1]}", flush=True)
    return first, again


def main() -> None:
    world = flat_village(0, "1.21.4")
    with tempfile.TemporaryDirectory() as scratch, launched() as browser:
        make_villages(Path(scratch), world)
        firsts, agains = zip(*(measure(Path(scratch), world, browser) for _ in range(_STARTS)), strict=True)
    for label, visits in (("first visit", firsts), ("second visit", agains)):
        opened, whole = (", ".join(f"{it:.2f}" for it in column) for column in zip(*visits, strict=True))
        print(f"{label}: open after {opened} s; all days charted after {whole} s")
    print(f"load average: {os.getloadavg()[0]:.1f}")
    if statistics.median(opened for opened, _ in firsts) > TARGET_SECONDS:
        sys.exit(f"That misses the target of {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
