"""The live page's server in the jar, as a browser meets it. test_web_browser.py has the page itself."""

import base64
import os
import re
import socket
import time
import zlib
from contextlib import ExitStack

from fake_model import FakeModel, commands
from flat_village import flat_village
from stand_in import IDLE, PATIENCE, SMALL, Session, operator
from web_support import WEB, Tab, free_port, is_free

from utilityagent.messages.chat import OLD_BUTTON
from utilityagent_lab.runs.journals import days_in

KEY = "sk-never-to-be-served"


def stone_at(x):
    return [f"One stone. {KEY}", commands(f"setblock {x} 64 3 stone")]


def unpacked(report):
    text = report.read_text(encoding="utf-8")
    villages = [zlib.decompress(base64.b64decode(it)).decode() for it in re.findall(r'"packed":"(.*?)"', text)]
    assert "One stone." in villages[0]
    return text + "".join(villages)


def until_status(tab, status):
    """Permissions are read once a second."""

    def has_come():
        time.sleep(0.1)
        return tab.status() == status

    tab.server.run_until(has_come, PATIENCE)


def test_the_buttons_are_the_verbs_with_their_permissions_and_receipts(tmp_path):
    world = flat_village(0, "1.21.4")
    alex, sam = operator(world, (9.5, 64, 0.5)), operator(world, (8.5, 64, 0.5), "Sam")
    sam.operator, sam.tags = False, ["utilityagent.web", "utilityagent.pause"]
    with FakeModel(*stone_at(3), *stone_at(4), *stone_at(5)) as model:
        config = f"{SMALL}{WEB}model: {{url: '{model.url}', api-key: {KEY}}}\n"
        config += "agent: {compiler: commands, approval: true}"
        with Session(tmp_path, world, config) as server:
            server.ask("start world 0 64 0 name Ålby", "before the next dawn")
            tab, sams = Tab(server, alex), Tab(server, sam)
            clickable = [
                it for line in server.answers["world"].screens[alex.id].chat for it in line if it.action == "open_url"
            ]
            assert [it.value for it in clickable] == [f"{tab.base}#key={tab.key}"]
            assert server.count(tab.key) == 1
            assert [(it.live()["you"], it.live()["may"]) for it in (tab, sams)] == [
                ("Alex", ["approve", "reject", "undo", "pause", "resume"]),
                ("Sam", ["pause"]),
            ]

            # An approval belongs to the plan that was shown.
            server.settle()
            first, version = tab.village()["waiting"], tab.village()["version"]
            assert first["day"] == 1 and "One stone." in first["lines"][0]
            server.ask("now", "Day 1 was still waiting")
            server.settle()
            second = tab.village()["waiting"]
            assert second["day"] == 2 and tab.village()["version"] != version
            assert [tab.click(it, day=2, seal=first["seal"]) for it in ("approve", "reject")] == [[OLD_BUTTON]] * 2
            assert [tab.post("approve", day=2, seal=it).status_code for it in (None, "Ålby")] == [400, 400]
            assert sams.click("approve", day=2, seal=second["seal"]) == [
                "You do not have permission to use that. It needs utilityagent.approve."
            ]
            assert tab.village()["waiting"] == second and tab.told == [OLD_BUTTON]

            tab = Tab(server)
            receipt = tab.click("approve", day=2, seal=second["seal"])
            assert "changed 1 block" in receipt[-1] and world.block((4, 64, 3)) == "stone"
            assert all(server.count(f"(to Alex) [UtilityAgent] {line}") for line in receipt)
            assert server.count("the console used the live page: /utilityagent approve " + second["seal"]) == 1
            assert tab.click("approve", day=2, seal=second["seal"]) == [OLD_BUTTON]
            assert tab.click("undo", day=2) == ["Undid day 2: 1 block and 0 creatures."]
            assert world.block((4, 64, 3)) == "air"
            server.ask("now", "before the next dawn")
            tab.click("reject", day=3, seal=tab.village()["waiting"]["seal"])
            assert [day.end.reason for day in days_in(tmp_path)] == ["lapsed", None, "rejected"]

            # Sam may not hear what admins are told, only the answers to Sam's own clicks.
            assert sams.live() and len(sams.told) == 1
            assert sams.click("pause") == ["Paused Ålby. To carry on, type /utilityagent resume Ålby"]
            assert tab.village()["state"] == "paused" and tab.click("resume") == ["Resumed Ålby."]

            served = [tab.data(it) for it in ("history", "land", "day?number=1", "day?number=2", "day?number=3")]
            assert {it.status_code for it in served} == {200} and "One stone." in served[-1].text
            server.ask("report", "Wrote plugins/UtilityAgent/report.html")
            everything = "".join(it.text for it in served) + unpacked(server.plugin_folder / "report.html")
            for secret in (KEY, model.url, tab.key, sams.key, str(tmp_path)):
                assert secret not in everything + str(first) + str(tab.live()) + str(tab.told)

            # A verb's permission is read when its turn comes, however fresh the loss.
            sam.tags = ["utilityagent.web"]
            assert "It needs utilityagent.pause" in sams.click("pause")[0]
            del world.mobs[sam.id]
            until_status(sams, 403)
            assert "only while Sam is in the game" in sams.send("GET", "api/live").text
            world.mobs[sam.id] = sam
            until_status(sams, 200)
            sam.tags = ["utilityagent.status"]
            until_status(sams, 403)
            assert sams.send("GET", "api/data/Ålby/history").status_code == 403

            # An operator may leave the game, and go on from a phone.
            phone = Tab(server, alex)
            server.state.offline_operators.add(world.mobs.pop(alex.id).id)
            assert phone.click("pause")[0].startswith("Paused")
            server.state.banned.add(alex.id)
            until_status(phone, 403)
            server.state.banned.clear()
            until_status(phone, 200)
            server.state.offline_operators.clear()
            until_status(phone, 403)

            server.ask("web revoke", "Ended everybody's links: 4 links in all.")
            assert [it.status() for it in (tab, sams, phone)] == [401] * 3


def test_it_follows_the_settings_and_refuses_what_it_should(tmp_path):
    port = free_port()
    with Session(tmp_path, flat_village(0, "1.21.4"), f"{IDLE}{SMALL}web.port: {port}") as server:
        server.ask("web", "The live page is off")
        server.ask("report", "No village has been adopted")
        server.ask("start world 0 64 0 name north", "Result")
        assert is_free(port)

        with socket.create_server(("127.0.0.1", port)):
            server.configure(f"{IDLE}{SMALL}web.port: {port}\nweb.enabled: true")
            server.ask("list", f"cannot listen on 127.0.0.1, port {port}")
            server.settle()
        tab = Tab(server)
        assert tab.base == f"http://127.0.0.1:{port}/"

        refuses_bad_requests(tab)
        outlasts_slow_clients(tab)
        limits_rates(tab)

        server.configure(f"{IDLE}{SMALL}web: {{enabled: true, port: {port}, address: 'localhost:80'}}")
        server.ask("list", "web.address must be an IP address or a host name, with no port")
        assert tab.status() == 200

        moved = free_port()
        server.configure(f"{IDLE}{SMALL}web: {{enabled: true, port: {moved}}}")
        server.next_dawn()
        tab.base = f"http://127.0.0.1:{moved}/"
        assert tab.status() == 200 and is_free(port)

        server.configure(IDLE + SMALL)
        server.ask("reload", "The live page is off, and its links have ended.")
        assert is_free(moved)
        server.configure(f"{IDLE}{SMALL}web: {{enabled: true, port: {moved}}}")
        server.ask("reload", "The live page listens")
        assert tab.status() == 401

        server.type("reload confirm")
        server.expect("stays off")
        assert is_free(moved)
    assert [line for line in server.lines if "WARNING: Traceback" in line or "The agent failed" in line] == []


def refuses_bad_requests(tab):
    """The stand-in does not tick meanwhile, so none of these can have waited for the main thread."""
    page = tab.send("GET", "", {"Authorization": None})
    assert page.status_code == 200 and "north" not in page.text
    assert tab.send("GET", "", {"If-None-Match": page.headers["ETag"]}).status_code == 304
    assert tab.send("HEAD", "").status_code == 200
    assert tab.send("GET", "page.js").headers["Content-Encoding"] == "gzip"
    assert tab.data("history").headers["Cache-Control"] == "no-store"

    json, pause = {"Content-Type": "application/json"}, {"verb": "pause", "village": "north"}
    for status, reply in [
        (401, tab.send("GET", "api/live", {"Authorization": None})),
        (401, tab.send("GET", "api/data/north/history", {"Authorization": "Bearer \xe9" + tab.key})),
        (401, tab.send("POST", "api/verb", {"Authorization": None}, json=pause)),
        (403, tab.send("GET", "", {"Host": f"other.example:{tab.port}"})),
        (403, tab.send("POST", "api/verb", {"Origin": "http://other.example"}, json=pause)),
        (404, tab.send("GET", "config.yml")),
        (404, tab.send("GET", "..%2F..%2Fconfig.yml")),
        (404, tab.send("GET", "api/data/south/history")),
        (404, tab.send("GET", "api/data/%ED%A0%80/history")),
        (400, tab.data("journal.jsonl")),
        (400, tab.data("day?number=%ff%zz")),
        (405, tab.send("OPTIONS", "api/verb")),
        (405, tab.send("GET", "api/verb")),
        (415, tab.send("POST", "api/verb", data=pause)),
        (400, tab.send("POST", "api/verb", json, data=b"\xff{")),
        (400, tab.send("POST", "api/verb", json, data="[" * 4000)),
        (400, tab.send("POST", "api/verb", json, data=r'{"verb": "pause", "village": "\ud800"}')),
        (400, tab.post("remove")),
        (400, tab.post("undo")),
        (400, tab.post("undo", day=True)),
        (400, tab.post("undo", day="all")),
        (413, tab.send("POST", "api/verb", json, data="x" * 4097)),
        (413, tab.send("POST", "api/verb", json, data=iter([b"x" * 5000]))),
        (414, tab.send("GET", "x" * 3000)),
        (431, tab.send("GET", "", {"Cookie": "x" * 40000})),
    ]:
        assert (reply.status_code, list(reply.json())) == (status, ["error"]), (reply.request.url, reply.request.body)
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
        assert "Access-Control-Allow-Origin" not in reply.headers
    assert tab.village()["state"] == "running"


def outlasts_slow_clients(tab):
    def begin(text):
        connection = connections.enter_context(socket.create_connection(("127.0.0.1", tab.port), PATIENCE))
        connection.sendall(text.encode())
        return connection

    def is_cut_off(connection):
        try:
            return connection.recv(1) == b""
        except ConnectionResetError:
            return True

    with ExitStack() as connections:
        post = "POST /api/verb HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
        assert begin(post % 10**10).recv(12) == b"HTTP/1.1 413"
        stalled = [begin(it) for it in ["GET / HTTP/1.1\r\nHo", post % 10] * 30]
        assert tab.status() == 200
        assert all(map(is_cut_off, stalled))


def limits_rates(tab):
    """One connection can ask far faster than the limits, even on a slow machine."""
    with socket.create_connection(("127.0.0.1", tab.port), PATIENCE) as stranger:
        request = f"HEAD /api/live HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {os.urandom(9).hex()}\r\n\r\n"
        assert any(stranger.sendall(request.encode()) or b" 429 " in stranger.recv(4096) for _ in range(2000))
    assert tab.status() == 200
    refusals = (tab.post("approve", day=1, seal="") for _ in range(100))
    assert int(next(it for it in refusals if it.status_code == 429).headers["Retry-After"]) >= 1
