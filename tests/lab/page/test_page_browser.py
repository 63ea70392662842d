"""The live page in a browser. `view` serves its data, and the test answers for a server's villages and verbs."""

import re
import shutil
import threading

import pytest
from browser_support import MARKUP, chromium, fits, plotted, tapped, watched_pages
from lab_support import ROOT
from playwright.sync_api import expect
from report_support import days, write_journal

from utilityagent.agent.day import approve
from utilityagent.agent.undo import undo
from utilityagent.page import Archive, history, write_report
from utilityagent_lab.view import open_server, url_of

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def open_page(browser):
    with watched_pages(browser) as opener:
        yield opener


@pytest.fixture
def serve():
    servers = []

    def start(folder):
        servers.append(open_server(folder, 0))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01]).start()
        return url_of(servers[-1])

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


class Plugin:
    """What the jar would say of one village."""

    def __init__(self, folder, waiting):
        self.archive, self.name, self.waiting = Archive(str(folder)), folder.name, waiting
        self.state, self.refusal, self.messages, self.verbs, self.keys = "running", None, [], [], set()
        self.routes = {"api/live*": self.live, "api/verb": self.verb}

    def live(self, route):
        self.keys.add(route.request.headers.get("authorization"))
        if self.refusal:
            return route.fulfill(status=self.refusal, json={"error": f"Refused with {self.refusal}."})
        village = {"name": self.name, "state": self.state, "version": self.archive.version(), "waiting": self.waiting}
        messages, self.messages = self.messages, []
        may = ["approve", "reject", "undo", "pause", "resume"]
        route.fulfill(json={"you": "Alex", "may": may, "villages": [village], "messages": messages, "last": 0})

    def verb(self, route):
        self.verbs.append(route.request.post_data_json)
        self.messages.append({"tone": "good", "text": f"Did {self.verbs[-1]['verb']}. {MARKUP}"})
        route.fulfill(status=202, json={})


def test_a_waiting_day_is_drawn_and_each_verb_is_sent_and_gets_its_receipt(scripted, serve, open_page):
    village = scripted("village.radius=28", "village.height=6", "agent.approval=true")
    village.do("fill 5 64 -24 9 64 -20 stone")
    plugin = Plugin(village.folder, {"day": 1, "seal": "abc", "lines": [MARKUP]})
    page = open_page(serve(village.folder), "#key=SECRET", plugin.routes)

    def press(name, verb, **sent):
        page.get_by_role("button", name=name, exact=True).tap()
        expect(page.locator("#toasts")).to_contain_text(f"Did {verb}. {MARKUP}")
        assert plugin.verbs.pop() == {"verb": verb, "village": plugin.name} | sent and not plugin.verbs
        page.locator(".toast").tap()

    expect(page.locator(".waiting p")).to_have_text(MARKUP)
    expect(page.locator(".story")).to_contain_text("What would run")
    assert page.locator(".layers .planned:not(.halo)").get_attribute("d").count("M") == 20
    assert "SECRET" not in page.url and plugin.keys == {"Bearer SECRET"} and fits(page)
    press("Reject", "reject", day=1, seal="abc")
    press("Approve", "approve", day=1, seal="abc")
    approve(village.village, 1)
    plugin.waiting = None
    expect(page.locator(".story")).to_contain_text("Changed 25 blocks")
    expect(page.locator(".waiting")).to_be_hidden()

    for answer in ("Keep it", None):
        page.get_by_role("button", name="Undo day 1").tap()
        page.get_by_role("button", name=answer).tap() if answer else press("Undo it", "undo", day=1)
    undo(village.village, 1)
    expect(page.locator(".story header")).to_contain_text("undone")
    expect(page.get_by_role("button", name="Undo day 1")).to_be_hidden()
    expect(tapped(page, village.box, 7, -22)).to_contain_text("Grass")
    press("Pause", "pause")
    plugin.state = "paused"
    press("Resume", "resume")
    assert page.locator("#log li").count() == 5 and page.locator("img").count() == 0

    plugin.refusal = 403
    expect(page.get_by_role("alert")).to_have_text("Refused with 403.")
    expect(page.locator("main")).to_be_hidden()


def test_it_keeps_up_with_new_days_unless_turned_back_and_asks_again_after_a_refusal(scripted, serve, open_page):
    village = scripted("village.radius=16", "village.height=6")
    village.day("nothing")
    page = open_page(serve(village.folder))
    expect(page.locator(".story h3")).to_have_text("Day 1")
    village.day("nothing")
    expect(page.locator(".story h3")).to_have_text("Day 2")
    page.route("**/day?*", lambda route: route.fulfill(status=429, json={"error": "Later."}), times=1)
    page.get_by_role("button", name="The day before").tap()
    expect(page.locator(".story h3")).to_have_text("Day 1")
    expect(page).to_have_url(re.compile("/day-1$"))
    village.day("nothing")
    expect(page.get_by_role("slider")).to_have_attribute("max", "3")
    expect(page.locator(".story h3")).to_have_text("Day 1")
    assert page.locator(".actions button, #controls button").count() == 0


def test_a_long_journal_opens_at_its_end_and_fills_in_and_other_villages_wait(tmp_path, serve, open_page, monkeypatch):
    monkeypatch.setattr(history, "STRETCH_BYTES", 10_000)
    populations = [9] + [1 + day % 4 for day in range(1, 120)]
    write_journal(tmp_path / "villages/long", days(populations, is_concluded=False))
    shutil.copytree(ROOT / "tests/data/format-1", tmp_path / "villages/süd")
    is_busy, asked = True, []

    def earlier_days(route):
        return route.fulfill(status=429, json={"error": "Later."}) if is_busy else route.continue_()

    page = open_page(serve(tmp_path), routes={"api/data/*/history?before=*": earlier_days})
    page.on("request", lambda request: asked.append(request.url))
    chart = page.locator(".plot canvas").last
    expect(page.locator(".story h3")).to_have_text("Day 120")
    expect(chart).to_have_attribute("aria-label", re.compile("from 9 to 4"))
    expect(page.get_by_text("Reading the days before").last).to_be_visible()
    assert len(plotted(chart)["Residents"]) < 60
    is_busy = False
    expect(page.get_by_text("Reading the days before")).to_have_count(0)
    assert plotted(chart)["Residents"] == list(enumerate(populations, 1))
    assert not any("s%C3%BCd" in it for it in asked)
    page.get_by_role("link", name="süd").tap()
    page.get_by_role("button", name="Day 2,").tap()
    expect(page.locator(".story")).to_contain_text("It said: busy")
    assert fits(page)


def test_the_single_file_is_the_same_page_without_a_server(scripted, tmp_path, open_page):
    village = scripted("village.radius=16", "village.height=6")
    village.day("nothing", plan=MARKUP)
    write_report([(MARKUP, str(village.folder)), ("new", str(tmp_path / "none"))], str(tmp_path / "page.html"))
    page = open_page((tmp_path / "page.html").as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator("blockquote")).to_have_text(MARKUP)
    expect(tapped(page, village.box, -15, 15)).to_contain_text("Grass")
    assert fits(page)
    page.get_by_role("link", name="new").tap()
    expect(page.locator("#village")).to_contain_text("No day has been recorded")
