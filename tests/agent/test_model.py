# -*- coding: utf-8 -*-

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from fake_model import FakeModel, completion

from utilityagent.errors import BadInput, ModelFault
from utilityagent.model import Model, Reply
from utilityagent.model.providers import choose_provider
from utilityagent.settings import load_settings

SCHEMA = {"type": "object"}


def model_at(url, *overrides):
    return Model(load_settings(None, ("model.url=" + url, "model.name=tiny") + overrides), "plan", lambda: False)


def fault_of(model):
    with pytest.raises(ModelFault) as caught:
        model.send("Hello")
    return "%s" % caught.value


def test_openai_request_and_reply():
    with FakeModel("Zoë 村人 😀") as server:
        reply = model_at(server.url, "model.api-key=sk-1").send("Zoë 😀?", SCHEMA)
    assert reply == Reply("Zoë 村人 😀", "stop", 100, 20)
    assert server.requests == [
        {
            "path": "/v1/chat/completions",
            "authorization": "Bearer sk-1",
            "body": {
                "model": "tiny",
                "messages": [{"role": "user", "content": "Zoë 😀?"}],
                "max_tokens": 2000,
                "response_format": {
                    "type": "json_schema",
                    "json_schema": {"name": "reply", "strict": True, "schema": SCHEMA},
                },
            },
        }
    ]


def test_ollama_request_and_reply():
    body = {
        "message": {"content": "Hi", "thinking": "no"},
        "done_reason": "length",
        "prompt_eval_count": 7,
        "eval_count": 3,
    }
    with FakeModel({"body": body}) as server:
        reply = model_at(server.url, "model.provider=ollama").send("x" * 9000, SCHEMA)
    request = server.requests[0]
    assert reply == Reply("Hi", "length", 7, 3)
    assert (request["path"], request["authorization"]) == ("/api/chat", None)
    assert (request["body"]["format"], request["body"]["stream"]) == (SCHEMA, False)
    assert request["body"]["options"] == {"num_predict": 2000, "num_ctx": 8192}


def test_the_schema_can_be_withheld():
    with FakeModel("ok") as server:
        model_at(server.url, "preset=original").send("Hello", SCHEMA)
    assert "response_format" not in server.requests[0]["body"]


@pytest.mark.parametrize(
    "typed, expected",
    [
        ("https://example.com/v1/", "https://example.com/v1/chat/completions"),
        (
            "https://example.com/v1/chat/completions?api-version=1",
            "https://example.com/v1/chat/completions?api-version=1",
        ),
        ("https://example.com/api/v1", "https://example.com/api/v1/chat/completions"),
        ("localhost:11434", "http://localhost:11434/api/chat"),
        ("http://localhost:11434/v1", "http://localhost:11434/v1/chat/completions"),
        ("http://localhost:9/api", "http://localhost:9/api/chat"),
    ],
)
def test_urls_as_people_type_them(typed, expected):
    assert choose_provider(load_settings(None, ["model.url=" + typed]))[1] == expected


@pytest.mark.parametrize("typed", ["", "ftp://example.com", "http://me:secret@example.com"])
def test_an_unusable_url_names_the_setting(typed):
    with pytest.raises(BadInput, match=r"model\.url"):
        model_at(typed)


@pytest.mark.parametrize(
    "step, expected",
    [
        (
            {"status": 401, "body": {"error": {"message": "Bad key sk-secret"}}},
            "401. Check model.api-key. It said: Bad key [key]",
        ),
        (
            {"status": 404, "body": {"error": "model not found"}},
            "Check model.name and model.url. It said: model not found",
        ),
        ({"status": 400, "body": [{"error": {"message": "Zoë says no"}}]}, "It said: Zoë says no"),
        ({"status": 502, "body": "<html>Bad gateway</html>"}, "answered 502"),
        ({"status": 307, "body": "moved"}, "answered 307"),
        ({"body": {"error": {"message": "overloaded"}}}, "It said: overloaded"),
        ({"body": "<html>Hello</html>"}, "did not answer as a model server does"),
        ({"body": {"choices": []}}, "did not answer as a model server does"),
        ({"body": {"choices": [{"message": {"content": 7}}]}}, "did not answer as a model server does"),
        ({"body": {"choices": [{"message": {"refusal": "I won't."}}]}}, "gave no answer: I won't."),
    ],
)
def test_each_fault_has_a_plain_reason(step, expected):
    with FakeModel(step) as server:
        assert expected in fault_of(model_at(server.url, "model.api-key=sk-secret"))
    assert len(server.requests) == 1


@pytest.mark.parametrize("slowness", [{"delay": 30}, {"drip": 0.05}])
def test_the_deadline_covers_the_whole_reply(slowness):
    with FakeModel(dict(completion("late"), **slowness)) as server:
        assert "did not answer within 0.3 s" in fault_of(model_at(server.url, "model.timeout-seconds=0.3"))


def test_a_server_that_is_down():
    with FakeModel() as server:
        pass
    assert "Cannot reach the model at " + server.url in fault_of(model_at(server.url))


def test_a_lone_surrogate_is_replaced():
    with FakeModel({"body": '{"choices": [{"message": {"content": "a\\ud83db \\ud83d\\ude00"}}]}'}) as server:
        assert model_at(server.url).send("Hello").text == "a?b 😀"
