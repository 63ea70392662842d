"""Ways to look at a page in Chromium."""

import contextlib
import os

import pytest
from chromium import launched
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
MARKUP = "</script></pre><img src=x onerror=alert(1)><script>alert(1)</script>\"'{{ 7*7 }}<!--" + "w" * 60

expect.set_options(timeout=60_000)


@contextlib.contextmanager
def chromium():
    with contextlib.ExitStack() as stack:
        try:
            browser = stack.enter_context(launched())
        except FileNotFoundError as missing:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))
        yield browser


@contextlib.contextmanager
def watched_pages(browser):
    """Opens pages as a phone would. Any error, dialog, or request to elsewhere fails the test."""
    context, troubles = browser.new_context(**PHONE), []
    context.set_default_timeout(60_000)

    def open_page(url, address="", routes=None):
        page = context.new_page()
        for pattern, answer in (routes or {}).items():
            page.route(url + pattern, answer)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: troubles.append(dialog) or dialog.dismiss())
        page.on("console", lambda it: it.type == "error" and "status of 4" not in it.text and troubles.append(it))
        page.on("request", lambda request: request.url.startswith((url, "blob:")) or troubles.append(request))
        page.goto(url + address)
        return page

    yield open_page
    context.close()
    assert troubles == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def point_at(page, box, x, z):
    """Where a block is on the map."""
    size = page.locator(".layers").bounding_box()["width"] / (box.x2 - box.x1 + 1)
    return {"x": (x + 0.5 - box.x1) * size, "y": (z + 0.5 - box.z1) * size}


def tapped(page, box, x, z):
    """What the map says of that block."""
    page.locator(".layers").tap(position=point_at(page, box, x, z))
    return page.locator(".tip")


def plotted(holder):
    """Each line that Chart.js has drawn there, by its name."""
    script = "it => Chart.getChart(it).data.datasets.filter(it => it.label).map(it => [it.label, it.data])"
    return {name: [(it["x"], it["y"]) for it in points] for name, points in holder.evaluate(script)}
