"""Asks the live page's server what its page would."""

import re
import socket
from urllib.parse import quote, urlsplit

import requests
from stand_in import PATIENCE

WEB = "web: {enabled: true, port: 0}\n"


def link_for(server, player=None):
    return re.search(r"https?://\S+#key=[\w-]+", server.ask("web", "#key=", player)).group()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


class Tab:
    def __init__(self, server, player=None):
        self.server = server
        self.base, _, self.key = link_for(server, player).partition("#key=")
        self.port = urlsplit(self.base).port
        self.told = []
        self._after = ""
        self.live()

    def send(self, method, path, headers=None, **more):
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Bearer {self.key}"} | (headers or {})
            return session.request(method, self.base + path, headers=headers, timeout=PATIENCE, **more)

    def status(self):
        return self.send("GET", "api/live").status_code

    def live(self):
        reply = self.send("GET", f"api/live?after={self._after}")
        assert reply.status_code == 200, reply.text
        self._after = reply.json()["last"]
        self.told += [it["text"] for it in reply.json()["messages"]]
        return reply.json()

    def village(self):
        return self.live()["villages"][0]

    def data(self, part):
        return self.send("GET", f"api/data/{quote(self.village()['name'])}/{part}")

    def post(self, verb, **more):
        return self.send("POST", "api/verb", json={"verb": verb, "village": self.village()["name"]} | more)

    def click(self, verb, **more):
        """Gives all that the page is then told."""
        self.live()
        self.told = []
        assert self.post(verb, **more).status_code == 202
        self.server.settle()
        self.live()
        return self.told
