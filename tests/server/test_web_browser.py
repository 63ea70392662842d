"""The live page in Chromium, served by the jar in the stand-in."""

import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from chromium import launched
from fake_model import FakeModel, commands
from flat_village import flat_village
from playwright.sync_api import expect
from stand_in import PATIENCE, SMALL, Session, operator
from web_support import free_port, link_for

MARKUP = "</script><img src=x onerror=alert(1)><b>Stone</b>"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@contextmanager
def neighbor(port):
    """Another web server on the machine. Under /village/ it is a proxy, which sets Host as nginx does by default."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = 200, [("Content-Type", "text/html")], b"<title>Elsewhere</title>"
            if self.path.startswith("/village/"):
                upstream = HTTPConnection("127.0.0.1", port, PATIENCE)
                sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
                passed = {name: it for name, it in self.headers.items() if name != "Host"}
                upstream.request(self.command, self.path.removeprefix("/village"), sent, passed)
                reply = upstream.getresponse()
                status, headers, body = reply.status, reply.getheaders(), reply.read()
                upstream.close()
            self.send_response_only(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


@pytest.mark.browser
def test_an_admin_runs_the_village_from_a_desk_and_from_a_phone(tmp_path):
    world, port, troubles = flat_village(0, "1.21.4"), free_port(), []
    alex = operator(world, (9.5, 64, 0.5))
    script = [it for x in (3, 4) for it in (MARKUP, commands(f"setblock {x} 64 3 stone"))]

    def visit(url, screen):
        page, home = browser.new_page(**screen), url.partition("#")[0]
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: troubles.append(dialog) or dialog.dismiss())
        page.on("console", lambda it: it.type == "error" and "status of 403" not in it.text and troubles.append(it))
        page.on("request", lambda it: it.url.startswith(home) or troubles.append(it))
        page.goto(url)
        return page

    def click(page, button):
        with page.expect_response("**/api/verb"):
            page.get_by_role("button", name=button, exact=True).click()
        server.settle()

    def shows(page, selector, text):
        expect(page.locator(selector).first).to_contain_text(text, timeout=PATIENCE * 1000)

    with FakeModel(*script) as model, neighbor(port) as elsewhere, launched() as browser:
        config = f"{SMALL}model.url: '{model.url}'\nagent: {{compiler: commands, approval: true}}\n"
        config += f"web: {{enabled: true, port: {port}}}\n"
        with Session(tmp_path, world, config) as server:
            link = link_for(server, alex)
            desk = visit(link, DESKTOP)
            shows(desk, "h1", "No village yet")
            assert "key" not in desk.url

            server.ask("start world 0 64 0 name Ålby", "before the next dawn")
            shows(desk, ".waiting", MARKUP)
            click(desk, "Approve")
            shows(desk, "#log", "changed 1 block")
            assert world.block((3, 64, 3)) == "stone"
            desk.get_by_role("button", name="Undo day 1").click()
            click(desk, "Undo it")
            shows(desk, "#log", "Undid day 1: 1 block")
            assert world.block((3, 64, 3)) == "air"

            # Not even with the key can another site use it.
            other = browser.new_page()
            other.goto(elsewhere)
            asking = "([url, key]) => fetch(url, {headers: {Authorization: `Bearer ${key}`}}).then(() => 1, () => 0)"
            assert other.evaluate(asking, [f"http://127.0.0.1:{port}/api/live", link.partition("#key=")[2]]) == 0

            server.configure(f"{config}web.url: {elsewhere}/village")
            phone = visit(link_for(server, alex), PHONE)
            assert phone.url.startswith(f"{elsewhere}/village/")
            shows(phone, ".story h3", "Day 1")
            server.ask("now", "before the next dawn")
            shows(phone, ".story h3", "Day 2")
            assert phone.evaluate("document.documentElement.scrollWidth") <= 360
            click(phone, "Reject")
            expect(desk.locator(".waiting")).to_be_hidden(timeout=PATIENCE * 1000)
            click(phone, "Pause")
            click(desk, "Resume")
            shows(desk, "#log", "Resumed Ålby.")
            assert world.block((4, 64, 3)) == "air"

            alex.operator = False
            server.run_until(lambda: desk.locator("#trouble").is_visible(), PATIENCE)
            shows(desk, "#trouble", "You no longer have the permission utilityagent.web.")
            expect(desk.get_by_role("button", name="Pause")).to_be_hidden()

            server.ask("report", "Wrote")
            file = visit((server.plugin_folder / "report.html").as_uri(), PHONE | {"offline": True})
            shows(file, ".story", MARKUP)
            assert file.get_by_role("button", name="Pause").count() == 0
            for page in (desk, phone):
                page.close()
    assert troubles == []
