"""Where to post, and in which provider's format, from a URL in any of the forms that people type."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Optional

import attr
from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from utilityagent.util.errors import BadInput
from utilityagent.util.text import lowered

_HOST = re.compile(r"(?i)([a-z0-9_-][a-z0-9._-]*|\[[0-9a-f:]+\])\Z")
_LOOPBACK = re.compile(r"(localhost|127[.][0-9.]+|\[::1\])\Z")
_PRIVATE = re.compile(r"((10|192[.]168|172[.](1[6-9]|2[0-9]|3[01]))[.][0-9.]+|[\w-]+|.*[.](local|lan|internal))\Z")
_LISTENING = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}
_OLLAMA_PORT = "11434"
_AZURE = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")
_BASES = [
    (_AZURE, "/openai/v1"),
    (("api.groq.com",), "/openai/v1"),
    (("generativelanguage.googleapis.com",), "/v1beta/openai"),
    (("openrouter.ai",), "/api/v1"),
]


@attr.s(frozen=True)
class Address(object):
    """A model's endpoint."""

    provider = attr.ib()  # type: str
    host = attr.ib()  # type: str
    shown = attr.ib()  # type: str
    """The URL without its query."""
    query = attr.ib(repr=False)  # type: str
    """It can hold a key."""
    second_guess = attr.ib(default=None, eq=False)  # type: Optional[Address]
    """On the same host, for when the provider was guessed and nothing is there."""

    @property
    def url(self):
        # type: () -> str
        return self.shown + self.query

    @property
    def is_loopback(self):
        # type: () -> bool
        return bool(_LOOPBACK.match(self.host))

    @property
    def is_local(self):
        # type: () -> bool
        return _is_local(self.host)

    @property
    def is_azure(self):
        # type: () -> bool
        return self.host.endswith(_AZURE) or "/openai/deployments/" in self.shown


def read_address(typed, provider, setting):
    # type: (str, str, str) -> Address
    text = typed.strip(" \t\"'<>\u201c\u201d\xa0")
    try:
        url = parse_url(text if re.match(r"\w+://", text) else "//" + text)
    except LocationParseError:
        url = Url()
    scheme, host, port, path, query = (
        "%s" % (it or "") for it in (url.scheme, url.host, url.port, url.path, url.query)
    )
    if url.auth is not None or scheme not in ("", "http", "https") or not _HOST.match(host) or re.search(r"\s", text):
        raise BadInput(
            "%s must look like http://localhost:11434 or https://example.com/v1, with no password." % setting
        )
    host, path = _LISTENING.get(host, lowered(host)), re.sub("/+", "/", path).rstrip("/")
    scheme = scheme or ("http" if port != "443" and (port or _is_local(host)) else "https")
    chosen = _guess_provider(host, port, path) if provider == "auto" else provider
    origin = "%s://%s%s" % (scheme, host, ":" + port if port else "")
    address, usual = (
        Address(it, host, origin + _endpoint(it, host, path), query and "?" + query) for it in (chosen, "openai")
    )
    # Other servers use Ollama's port, or serve chat completions under /api.
    return attr.evolve(address, second_guess=usual) if (provider, chosen) == ("auto", "ollama") else address


def _is_local(host):
    # type: (str) -> bool
    return bool(_LOOPBACK.match(host) or _PRIVATE.match(host))


def _guess_provider(host, port, path):
    # type: (str, str, str) -> str
    if host == "api.anthropic.com" or path.endswith(("/messages", "/anthropic", "/anthropic/v1")):
        return "anthropic"
    # Ollama has a /v1 too, but there it cuts a long prompt without a word.
    if port == _OLLAMA_PORT or host == "ollama.com" or path.endswith(("/api/chat", "/api/generate")):
        return "ollama"
    return "ollama" if path.endswith("/api") and host != "openrouter.ai" else "openai"


def _endpoint(provider, host, path):
    # type: (str, str, str) -> str
    if provider == "openai" and path.endswith("/chat/completions"):
        return path
    base = re.sub("/(chat/completions|completions|chat|generate|responses|messages|models)$", "", path)
    if provider == "ollama":
        return re.sub("/(v1|api)$", "", base) + "/api/chat"
    if provider == "anthropic":
        return re.sub("/v1$", "", base) + "/v1/messages"
    usual = next((usual for hosts, usual in _BASES if host.endswith(hosts)), "/v1")
    return (usual if (usual + "/").startswith(base + "/") else base) + "/chat/completions"
