"""Who may reach the live page, and for how long. tests/server/test_web.py has the same through real sockets."""

from __future__ import absolute_import, division, print_function, unicode_literals

import attr
import pytest

from utilityagent.config import load_settings
from utilityagent.config.secrets import public
from utilityagent.messages.colors import BAD, GOOD, QUIET, colored, joined
from utilityagent.server.notices import Standing
from utilityagent.server.web.exchange import HttpRequest, Refused
from utilityagent.server.web.feed import Feed
from utilityagent.server.web.gate import Gate
from utilityagent.server.web.links import HOURS, Links
from utilityagent.server.web.rates import RateLimit
from utilityagent.util.errors import BadInput

PROXY = "url=https://Example.org:443/village"
ALEX = Standing("Alex", True, True, False, ["utilityagent.web", "utilityagent.pause"])


class Clock(object):
    now = 1000.0

    def __call__(self):
        return self.now


class Players(object):
    def __init__(self):
        self.standings, self.followed = {"alex": ALEX, "sam": ALEX}, []

    def follow(self, players, permissions):
        self.followed = players

    def standing(self, player):
        return self.standings[player] if player in self.followed else None


def gate(setting):
    return Gate(load_settings(None, ["web." + setting] if setting else []).web)


def status_of(work, *arguments):
    try:
        work(*arguments)
    except Refused as refusal:
        return refusal.reply.status
    return 200


@pytest.mark.parametrize(
    "setting, host, status",
    [
        ("", "127.0.0.1:8642", 200),
        ("", "LocalHost:9000", 200),
        ("", "[::1]:8642", 200),
        ("", "", 403),
        ("", "other.example", 403),
        ("", "127.0.0.1.other.example", 403),
        ("", "localhost, other.example", 403),
        ("", "localhost:80@other.example", 403),
        ("", "192.0.2.7:8642", 403),
        ("address=0.0.0.0", "192.0.2.7:8642", 200),
        ("address=0.0.0.0", "other.example:8642", 403),
        ("address=Mc.lan", "mc.lan:8642", 200),
        (PROXY, "example.org", 200),
        (PROXY, "127.0.0.1:8642", 200),
        (PROXY, "www.example.org", 403),
    ],
)
def test_only_its_own_host_names_are_served(setting, host, status):
    assert status_of(gate(setting).check, HttpRequest("GET", "/", {"host": host}, "peer", body="")) == status


@pytest.mark.parametrize(
    "setting, path, headers, status",
    [
        ("", "/api/live", {"origin": "http://localhost:8642", "sec-fetch-site": "same-origin"}, 200),
        ("", "/api/live", {"origin": "http://localhost:8123"}, 403),
        ("", "/api/live", {"origin": "null"}, 403),
        ("", "/api/live", {"origin": "://"}, 403),
        ("", "/api/live", {"sec-fetch-site": "same-site"}, 403),
        ("", "/api/live", {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 403),
        ("", "/", {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 200),
        ("", "/", {"sec-fetch-site": "cross-site", "sec-fetch-dest": "iframe"}, 403),
        ("", "/page.js", {"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"}, 403),
        ("", "/api/verb", {"origin": "https://example.org"}, 403),
        (PROXY, "/api/verb", {"origin": "https://example.org"}, 200),
        (PROXY, "/api/verb", {"origin": "https://example.org:8123"}, 403),
        (PROXY, "/api/verb", {"origin": "http://example.org"}, 403),
    ],
)
def test_another_site_may_only_link_to_the_empty_page(setting, path, headers, status):
    request = HttpRequest("GET", path, dict(headers, host="localhost:8642"), "peer", body="")
    assert status_of(gate(setting).check, request) == status


@pytest.mark.parametrize(
    "setting, url",
    [
        ("", "http://127.0.0.1:77/"),
        ("address=0.0.0.0", "http://127.0.0.1:77/"),
        ("address=::", "http://[::1]:77/"),
        ("address=[2001:DB8::1]", "http://[2001:db8::1]:77/"),
        (PROXY, "https://Example.org:443/village/"),
    ],
)
def test_a_link_begins_with_an_address_that_a_browser_can_open(setting, url):
    assert gate(setting).url(77) == url


@pytest.mark.parametrize(
    "setting, complaint",
    [
        ("address=127.0.0.1:8642", "with no port"),
        ("address=http://localhost", "with no port"),
        ("url=example.org", "starts with http:// or https://"),
        ("url=https://example.org/#top", "starts with http:// or https://"),
        ("port=70000", "from 0 to 65535"),
    ],
)
def test_a_bad_setting_is_named(setting, complaint):
    with pytest.raises(BadInput, match="web.%s must be .*%s" % (setting.partition("=")[0], complaint)):
        gate(setting)


def test_no_journal_records_where_the_page_is():
    assert "example" not in repr(public(load_settings(None, ["web.url=https://example.org"]).by_key))


def test_a_link_expires_and_its_holder_is_then_no_longer_followed():
    clock, players = Clock(), Players()
    links = Links(players, clock)
    key = links.issue("alex")
    link = links.find(key)
    assert links.find(key[:-1]) is None and links.find("") is None and key not in repr(link)
    clock.now += HOURS * 3600 - 1
    assert links.admit(links.find(key)).verbs == ["pause"]
    clock.now += 1
    assert links.find(key) is None and status_of(links.admit, link) == 401
    links.issue("console")
    assert players.followed == []


def test_a_person_keeps_their_five_newest_links_and_revokes_only_their_own():
    links = Links(Players(), Clock())
    sams, keys = links.issue("sam"), [links.issue("alex") for _ in range(7)]
    assert [bool(links.find(key)) for key in keys] == [False] * 2 + [True] * 5
    assert links.revoke("alex") == 5
    assert not links.find(keys[-1]) and links.find(sams)
    assert links.revoke() == 1 and not links.find(sams)


@pytest.mark.parametrize(
    "change, status",
    [
        ({"is_operator": False}, 200),
        ({"is_online": False}, 200),
        ({"is_online": False, "is_operator": False}, 403),
        ({"is_online": False, "is_banned": True}, 403),
        ({"permissions": ["utilityagent.pause"]}, 403),
    ],
)
def test_a_link_follows_its_holders_standing(change, status):
    players = Players()
    links = Links(players, Clock())
    link = links.find(links.issue("alex"))
    players.standings["alex"] = attr.evolve(ALEX, **change)
    assert status_of(links.admit, link) == status


def test_a_rate_limit_refills_and_counts_each_asker_apart():
    clock = Clock()
    limit = RateLimit(3, 0.5, clock)
    assert [status_of(limit.spend, "a") for _ in range(5)] == [200] * 3 + [429] * 2
    assert status_of(limit.spend, "b") == 200
    clock.now += 2
    assert [status_of(limit.spend, "a") for _ in range(2)] == [200, 429]
    clock.now += 3600
    assert [status_of(limit.spend, "a") for _ in range(4)] == [200] * 3 + [429]


def test_the_feed_tells_each_person_their_own_lines_once():
    feed = Feed()
    feed.add(None, ["Before the page was opened."])
    old, start = feed.since(None, [None])
    feed.add("alex", [colored(BAD, "No.")])
    feed.add("sam", ["For Sam."])
    feed.add(None, [joined(colored(QUIET, "north:"), colored(GOOD, "Done."))])
    told, last = feed.since(start, ["alex", None])
    assert old == [] and [(it["tone"], it["text"]) for it in told] == [("bad", "No."), ("good", "north: Done.")]
    assert feed.since(last, ["alex", None]) == ([], last)
