# -*- coding: utf-8 -*-
"""URLs, keys, and a second model for compiling. A URL that is not our own server's is only read, never called."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from fake_model import FakeModel
from samples import write
from wire import KEY, fault_of, model_at, openai_error, openai_reply, response, settings_for

from utilityagent.config import load_settings
from utilityagent.config.secrets import VARIABLES
from utilityagent.llm import check_model
from utilityagent.llm.client import Client
from utilityagent.llm.profile import profile_for
from utilityagent.util.errors import BadInput

CHAT = "/chat/completions"
GEMINI = "https://generativelanguage.googleapis.com"
PRICED = ("model.api-key=" + KEY, "model.input-price=3", "model.temperature=0.5")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for variable in VARIABLES.values():
        monkeypatch.delenv(str(variable), raising=False)


def problem_with(*overrides):
    with pytest.raises(BadInput) as caught:
        check_model(settings_for("https://example.com", *overrides))
    return "%s" % caught.value


@pytest.mark.parametrize(
    "typed, provider, expected",
    [
        ("https://api.openai.com/v1/", "openai", "https://api.openai.com/v1" + CHAT),
        ("api.openai.com", "openai", "https://api.openai.com/v1" + CHAT),
        ("'HTTPS://Example.com//v1/responses'", "openai", "https://example.com/v1" + CHAT),
        ("https://example.com/chat/completions?a=1#top", "openai", "https://example.com" + CHAT + "?a=1"),
        ("https://example.com/api/v1", "openai", "https://example.com/api/v1" + CHAT),
        ("https://api.anthropic.com", "anthropic", "https://api.anthropic.com/v1/messages"),
        ("api.anthropic.com/v1/", "anthropic", "https://api.anthropic.com/v1/messages"),
        ("https://example.com/x/v1/messages", "anthropic", "https://example.com/x/v1/messages"),
        ("localhost:11434", "ollama", "http://localhost:11434/api/chat"),
        ("http://localhost:11434/v1/", "ollama", "http://localhost:11434/api/chat"),
        ("http://[::1]:11434/api/generate", "ollama", "http://[::1]:11434/api/chat"),
        ("192.168.1.5/api", "ollama", "http://192.168.1.5/api/chat"),
        ("127.0.0.1:1234", "openai", "http://127.0.0.1:1234/v1" + CHAT),
        ("http://0.0.0.0:8000/v1/models", "openai", "http://127.0.0.1:8000/v1" + CHAT),
        ("https://n.openai.azure.com/", "openai", "https://n.openai.azure.com/openai/v1" + CHAT),
        (GEMINI + "/v1beta/openai/", "openai", GEMINI + "/v1beta/openai" + CHAT),
        (GEMINI + "/v1beta", "openai", GEMINI + "/v1beta/openai" + CHAT),
        ("https://openrouter.ai/api", "openai", "https://openrouter.ai/api/v1" + CHAT),
    ],
)
def test_urls_as_people_type_them(typed, provider, expected):
    address = profile_for(settings_for(typed), "plan").address
    assert (address.provider, address.url) == (provider, expected)


@pytest.mark.parametrize("section", ["model", "compile-model"])
@pytest.mark.parametrize("typed", ["ftp://example.com", "http://me:secret@example.com", "example.com:99999", "my pc"])
def test_an_unusable_url_names_the_setting_and_is_not_quoted(section, typed):
    message = problem_with("%s.url=%s" % (section, typed))
    assert message.startswith(section + ".url must look like") and typed not in message


def test_the_key_comes_from_the_setting_then_the_file_then_the_environment(tmp_path, monkeypatch):
    write(tmp_path, "key.txt", "from-the-file\r\n", "utf-8-sig")
    config = write(tmp_path, "config.yml", "model:\n  url: example.com\n  api-key-file: key.txt\n")
    monkeypatch.setenv(str("UTILITYAGENT_API_KEY"), str(" from-the-environment\n"))
    choices = (["model.api-key=from-the-setting"], [], ["model.api-key-file="])
    keys = [profile_for(load_settings(config, it), "compile").api_key for it in choices]
    assert keys == ["from-the-setting", "from-the-file", "from-the-environment"]


def test_an_unusable_key_is_explained_and_not_quoted(tmp_path):
    assert "space or an unusual character in compile-model.api-key" in problem_with("compile-model.api-key=Bearer x")
    assert "is empty" in problem_with("model.api-key-file=" + write(tmp_path, "key.txt", "\n"))
    message = problem_with("model.api-key-file=" + KEY)
    assert "Cannot read the file that model.api-key-file names" in message and KEY not in message


@pytest.mark.parametrize("url", ["", "example.com/v1/"])
def test_a_compile_model_at_the_same_url_inherits_everything(url):
    settings = settings_for("https://example.com", "compile-model.name=small", "compile-model.url=" + url, *PRICED)
    profile = profile_for(settings, "compile")
    assert (profile.settings.name, profile.api_key, profile.settings.input_price, profile.settings.temperature) == (
        "small",
        KEY,
        3,
        0.5,
    )
    assert [profile.name_of(key) for key in ("name", "api-key")] == ["compile-model.name", "model.api-key"]


def test_a_compile_model_elsewhere_gets_no_key_price_or_provider(monkeypatch):
    monkeypatch.setenv(str("UTILITYAGENT_API_KEY"), str(KEY))
    with FakeModel(openai_error(401, "No key."), "ok") as server:
        settings = settings_for("example.com", "model.provider=anthropic", "compile-model.url=" + server.url, *PRICED)
        model = Client(settings, "compile", lambda: False)
        assert "Set compile-model.api-key." in "%s" % fault_of(model)
        monkeypatch.setenv(str("UTILITYAGENT_COMPILE_API_KEY"), str("its-own"))
        Client(settings, "compile", lambda: False).send("Hello")
    assert [it["authorization"] for it in server.requests] == [None, "Bearer its-own"]
    assert (model.input_price, server.requests[0]["body"]["temperature"]) == (0, 0.5)


def test_a_village_or_an_override_that_changes_the_url_leaves_the_key_behind(tmp_path):
    text = "model: {url: example.com, api-key: one, input-price: 3}\ncompile-model: {api-key: two}\n"
    config = write(tmp_path, "config.yml", text + "villages:\n  far: {model: {url: example.org}}\n")
    keys = ("model.api-key", "compile-model.api-key", "model.input-price")
    for settings in (load_settings(config, village="far"), load_settings(config, ["model.url=example.org"])):
        assert [settings.by_key[key] for key in keys] == ["", None, 0]
    assert [load_settings(config, ["model.url=example.com/"]).by_key[key] for key in keys] == ["one", "two", 3]


@pytest.mark.parametrize("where", ["setting", "query"])
def test_a_key_that_the_server_echoes_is_masked(where):
    spellings = [KEY, KEY.replace("/", "\\/"), KEY.replace("/", "%2F"), KEY.replace("s", "\\u0073")]
    echo = response(200, dict(openai_reply(" ".join(spellings), KEY)["body"], model="for " + KEY))
    errors = [
        openai_error(401, "x" * 230 + KEY),
        openai_error(401, "Incorrect API key provided: sk-test****6789."),
        openai_reply(None, refusal=KEY),
        response(502, "<html><title>%s</title>" % KEY),
    ]
    with FakeModel(echo, *errors) as server:
        in_query = server.url + "?key=" + spellings[2]
        model = model_at(server.url, "model.api-key=" + KEY) if where == "setting" else model_at(in_query)
        reply, messages = model.send("Hello"), ["%s" % fault_of(model) for _ in errors]
    assert (reply.text, reply.finish_reason, reply.model) == ("[key] [key] [key] [key]", "[key]", "for [key]")
    assert [("[key]" in it, "sk-" in it) for it in messages] == [(True, False)] * len(errors)


def test_a_short_stand_in_for_a_key_does_not_spoil_a_reply():
    with FakeModel("none left", openai_error(401, "Bad key none")) as server:
        model = model_at(server.url, "model.api-key=none")
        assert model.send("Hello").text == "none left"
        assert ("%s" % fault_of(model)).endswith("Bad key [key]")
