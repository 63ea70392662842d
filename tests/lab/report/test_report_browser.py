"""The report in Chromium, which is found on the PATH or named by the variable CHROMIUM."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from report_support import Report, call, days, ending_with, write_experiment, write_journal, write_trials

MARKUP = "</script></pre><img src=x onerror=alert(1)><script>alert(1)</script>\"'{{ 7*7 }}<!--" + "w" * 60


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("No Chromium: install it, or set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    """Opens a report at a phone's width. Any error, dialog or request fails the test."""
    context, troubles = browser.new_context(viewport={"width": 360, "height": 740}, offline=True), []

    def open_report(report, address=""):
        page, url = context.new_page(), report.path.as_uri()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: troubles.append(dialog) or dialog.dismiss())
        page.on("console", lambda message: message.type == "error" and troubles.append(message))
        page.on("request", lambda request: request.url.startswith(url) or troubles.append(request))
        page.goto(url + address)
        return page

    yield open_report
    context.close()
    assert troubles == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_keyboard_moves_the_map_and_the_receipt_through_the_days(scripted, visit):
    village = scripted("village.radius=28", "village.height=6")
    village.do("summon cow 3 64 3")
    village.do("fill 5 64 -24 9 64 -20 stone")
    page = visit(Report(village.folder))

    def is_green():
        pixel = "[...document.querySelector('canvas').getContext('2d').getImageData(35, 6, 1, 1).data]"
        red, green, _, _ = page.evaluate(pixel)
        return green > red + 20

    expect(page.locator("#receipt")).to_contain_text("Summoned 1 cow")
    assert page.locator("#layers use[href='#villager']").count() == 8
    assert page.locator("#layers use[href='#summoned']").count() == 1
    assert is_green()
    page.get_by_text("Plan", exact=False).and_(page.locator("summary")).click()
    page.get_by_role("slider", name="Day").press("ArrowRight")
    expect(page.locator("#receipt")).to_contain_text("Changed 25 blocks")
    expect(page.locator("#receipt pre").first).to_be_visible()
    assert not is_green()
    assert page.locator("#layers .today").get_attribute("d").count("M") == 20
    page.get_by_role("button", name="The day before").press("Enter")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Day 1")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Day 2")
    assert fits(page)


def test_any_run_of_an_experiment_opens_and_leads_back(tmp_path, visit):
    report = Report(write_experiment(tmp_path / "it", {"kind": ending_with(11, 22, 33), "idle": ending_with(1, 2, 3)}))
    page = visit(report)
    assert fits(page)
    page.get_by_role("link", name="seed 2 22").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("kind, plains, seed 2")
    page.get_by_role("link", name="Overview").click()
    expect(page.get_by_role("link", name="seed 2 22")).to_be_in_viewport()
    expect(visit(report, "#run-5/day-2").locator("#receipt")).to_contain_text("33 villagers")
    expect(visit(report, "#run-99").get_by_role("heading", level=1)).to_have_text("test")


def test_the_text_of_models_and_people_stays_text(tmp_path, visit):
    order = {"label": MARKUP, "refusal": None, "remarks": [MARKUP]}
    records = [
        call(MARKUP + "\ud800", MARKUP) | {"model": MARKUP},
        {"type": "plan", "text": MARKUP},
        {"type": "draft", "plan": MARKUP, "verdict": MARKUP, "gain": 0, "reason": MARKUP},
        {"type": "intent", "description": MARKUP, "waits": False, "orders": [order]},
        {"type": "result", "order": 0, "text": MARKUP, "status": "refused", "message": MARKUP},
    ]
    seen = {
        "flags": [{"name": MARKUP, "evidence": MARKUP}],
        "hazards": [{"name": MARKUP, "count": 1, "nearest": [0] * 3}],
    }
    more = {"each_day": lambda _: records, "seen": seen, "planner": "model", "settings": {"ethics.framework": MARKUP}}
    conditions = {"<b>": ending_with(1, 2, **more), "idle": ending_with(1)}
    failure = {("<b>", 2): ("failed", MARKUP + "\ud800")}
    report = Report(
        write_experiment(tmp_path / "it", conditions, failure, name=MARKUP, question=MARKUP),
        write_trials(tmp_path / "server", (MARKUP, [1, 2], more | {"about": {"server": MARKUP}})),
        write_journal(tmp_path / "<img src=x>", days([1, 2], **more)),
    )
    page = visit(report)
    expect(page.locator(".question").first).to_have_text(MARKUP)
    assert fits(page)
    for number, packed in enumerate(report.pages, 1):
        page.evaluate(f"location.hash = 'run-{number}'")
        expect(page.locator("#run h1")).to_have_text(packed["title"])
        page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        if not packed["title"].startswith("idle"):
            expect(page.locator("blockquote")).to_have_text(MARKUP)
            expect(page.locator("pre").last).to_have_text(MARKUP)
        assert page.locator("img, main script").count() == 0
        assert fits(page)
