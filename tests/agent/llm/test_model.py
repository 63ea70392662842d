# -*- coding: utf-8 -*-
"""Requests and replies in each provider's format, and what is changed when a server rejects a part."""

from __future__ import absolute_import, division, print_function, unicode_literals

import gzip
import io
import json

import pytest
from fake_model import FakeModel
from loopback import trusting_our_certificate
from wire import (
    KEY,
    SCHEMA,
    THINKING_BLOCK,
    UNBOUNDED,
    anthropic_error,
    anthropic_reply,
    events,
    fault_of,
    gemini_error,
    llama_error,
    model_at,
    ollama_reply,
    openai_error,
    openai_reply,
    plain_error,
    response,
    text_block,
)

from utilityagent.llm import Reply

TEXT = "Zoë 村人 😀"
ASKED = {"model": "tiny", "messages": [{"role": "user", "content": TEXT}], "stream": False}
REPLIES = {
    "openai": openai_reply(TEXT, reasoning_content="Hmm."),
    "anthropic": anthropic_reply([THINKING_BLOCK, text_block(TEXT[:4]), text_block(TEXT[4:])]),
    "ollama": ollama_reply(TEXT, thinking="Hmm."),
}
WHOLE = Reply(TEXT, "stop", 7, 3, "tiny-0613", reasoning="Hmm.")
STRICT = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": SCHEMA}}
OLLAMA_OPTIONS = {"num_predict": 2000, "num_ctx": 4096}


def body_sent(provider, *overrides):
    with FakeModel(REPLIES[provider]) as server:
        model_at(server.url, "model.provider=" + provider, *overrides).send(TEXT)
    return server.requests[0]["body"]


@pytest.mark.parametrize("is_secure", [False, True])
@pytest.mark.parametrize(
    "provider, path, headers, body",
    [
        (
            "openai",
            "/v1/chat/completions",
            {"authorization": "Bearer " + KEY},
            {"max_tokens": 2000, "response_format": STRICT},
        ),
        (
            "anthropic",
            "/v1/messages",
            {"x-api-key": KEY, "anthropic-version": "2023-06-01", "authorization": None},
            {"max_tokens": 2000, "output_config": {"format": {"type": "json_schema", "schema": UNBOUNDED}}},
        ),
        (
            "ollama",
            "/api/chat",
            {"authorization": "Bearer " + KEY},
            {"shift": False, "truncate": False, "format": SCHEMA, "options": OLLAMA_OPTIONS},
        ),
    ],
)
def test_a_request_and_its_reply(monkeypatch, is_secure, provider, path, headers, body):
    with FakeModel(REPLIES[provider], is_secure=is_secure) as server, trusting_our_certificate(monkeypatch):
        reply = model_at(server.url, "model.provider=" + provider, "model.api-key=" + KEY).send(TEXT, SCHEMA)
    assert reply == WHOLE
    assert [(it["path"], it["body"]) for it in server.requests] == [(path, dict(ASKED, **body))]
    assert {name: server.headers[0].get(name) for name in headers} == headers
    assert "upgrade" not in server.headers[0]


def test_azure_keeps_its_query_and_takes_the_key_in_its_own_header():
    with FakeModel("ok") as server:
        model_at(server.url + "/openai/deployments/d?api-version=2024-10-21", "model.api-key=" + KEY).send("Hello")
    (request,) = server.requests
    assert request["path"] == "/openai/deployments/d/chat/completions?api-version=2024-10-21"
    assert (request["authorization"], server.headers[0]["api-key"]) == (None, KEY)
    assert request["body"]["max_completion_tokens"] == 2000


@pytest.mark.parametrize(
    "provider, effort, expected",
    [
        ("openai", "none", {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}),
        ("openai", "high", {"reasoning_effort": "high"}),
        ("anthropic", "none", {"thinking": {"type": "disabled"}}),
        ("anthropic", "minimal", {"output_config": {"effort": "low"}}),
        ("ollama", "none", {"think": False}),
        ("ollama", "xhigh", {"think": "high"}),
        ("ollama", "max", {"think": "max"}),
    ],
)
def test_the_reasoning_effort(provider, effort, expected):
    assert body_sent(provider, "model.reasoning-effort=" + effort) == dict(body_sent(provider), **expected)


@pytest.mark.parametrize("provider", sorted(REPLIES))
def test_the_output_limit_and_a_temperature_of_zero(provider):
    body = body_sent(provider, "model.temperature=0", "model.max-output-tokens=99")
    options = body.get("options", body)
    assert (options["temperature"], options.get("max_tokens") or options["num_predict"]) == (0, 99)


def test_the_schema_can_be_withheld():
    with FakeModel("ok") as server:
        model_at(server.url, "preset=original").send("Hello", SCHEMA)
    assert "response_format" not in server.requests[0]["body"]


def test_ollamas_context_grows_with_the_prompt_in_any_script_and_never_shrinks():
    with FakeModel(*[REPLIES["ollama"]] * 4) as server:
        model = model_at(server.url + "/api")
        for prompt in ("x", "x" * 9000, "村" * 9000, "x"):
            model.send(prompt)
    assert [it["body"]["options"]["num_ctx"] for it in server.requests] == [4096, 8192, 16384, 16384]


@pytest.mark.parametrize(
    "provider, step",
    [
        ("openai", openai_reply("I will", "length")),
        ("anthropic", anthropic_reply([text_block("I will")], "max_tokens")),
        ("anthropic", anthropic_reply([text_block("I will")], "model_context_window_exceeded")),
        ("ollama", ollama_reply("I will", "length")),
    ],
)
def test_a_reply_that_was_cut_off_says_so(provider, step):
    with FakeModel(step) as server:
        assert model_at(server.url, "model.provider=" + provider).send("Hello").finish_reason == "length"


@pytest.mark.parametrize(
    "usage, expected",
    [
        (None, (10, 4)),
        ({"prompt_tokens": -5, "completion_tokens": "many"}, (10, 4)),
        ({"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 510}, (7, 503)),
    ],
)
def test_tokens_are_estimated_when_missing_and_hidden_thinking_is_counted(usage, expected):
    with FakeModel(response(200, dict(openai_reply("x" * 10)["body"], usage=usage))) as server:
        reply = model_at(server.url).send("x" * 30)
    assert (reply.input_tokens, reply.output_tokens) == expected


def test_blank_lines_before_the_body_and_a_lone_surrogate():
    body = '\n \n\n{"choices": [{"message": {"content": "a\\ud83db \\ud83d\\ude00"}}]}'
    with FakeModel({"body": body}) as server:
        reply = model_at(server.url).send("Hello")
    assert (reply.text, reply.model) == ("a?b 😀", "tiny")


RENAME = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
TOO_COLD = "Unsupported value: 'temperature' does not support 0.2 with this model. Only the default (1) is supported."
NO_FORMAT = "Invalid parameter: 'response_format' of type 'json_schema' is not supported with this model."
NO_BOUND = "Invalid schema for response_format 'reply': In context=(), 'minimum' is not permitted."
REJECTIONS = [
    ("openai", openai_error(400, RENAME, "unsupported_parameter", "max_tokens"), '"max_tokens"', "max_completion"),
    ("openai", openai_error(400, TOO_COLD, "unsupported_value", "temperature"), "temperature", "json_schema"),
    ("openai", openai_error(400, "Unrecognized request argument supplied: reasoning_effort"), "reasoning_effort", ""),
    ("openai", openai_error(400, "Unknown parameter: 'chat_template_kwargs'."), "chat_template", "reasoning_effort"),
    ("openai", openai_error(400, NO_FORMAT, param="response_format"), "response_format", "temperature"),
    ("openai", openai_error(400, NO_BOUND, param="response_format"), "minimum", "json_schema"),
    ("openai", gemini_error(400, "INVALID_ARGUMENT", "Request contains an invalid argument."), "response_format", ""),
    ("openai", llama_error(400, "invalid_request_error", "Failed to parse grammar"), "response_format", ""),
    ("openai", openai_error(500, "response_format.type: should be 'text' or 'json_object'"), "strict", "json_object"),
    ("anthropic", anthropic_error(400, "invalid_request_error", "`temperature` is deprecated."), "temperature", ""),
    (
        "anthropic",
        anthropic_error(400, "invalid_request_error", "thinking.type.disabled is invalid"),
        "disabled",
        "between_tools",
    ),
    (
        "anthropic",
        anthropic_error(400, "invalid_request_error", "'tiny' does not support output format."),
        "schema",
        "",
    ),
    ("ollama", plain_error(400, '"tiny" does not support thinking'), "think", "format"),
    ("ollama", plain_error(500, "invalid JSON schema in format"), "format", "think"),
]


@pytest.mark.parametrize("provider, rejection, gone, kept", REJECTIONS)
def test_what_a_server_rejects_is_changed_and_stays_changed(provider, rejection, gone, kept):
    chosen = ("model.provider=" + provider, "model.temperature=0.2", "model.reasoning-effort=none")
    with FakeModel(rejection, REPLIES[provider], REPLIES[provider]) as server:
        model = model_at(server.url, *chosen)
        fault = fault_of(model, SCHEMA)
        assert (fault.is_adapted, fault.may_be_billed, len(server.requests)) == (True, False, 1)
        assert [model.send("Hello", SCHEMA).text for _ in range(2)] == [TEXT] * 2
    first, second, third = (json.dumps(it["body"], sort_keys=True) for it in server.requests)
    assert (gone in first, gone in second, kept in second, second) == (True, False, True, third)


def test_a_server_that_rejects_everything_runs_out_of_changes_and_the_limit_is_never_dropped():
    everything = openai_error(
        400, "Unsupported: max_tokens, temperature, enable_thinking, effort, json_object, schema minimum"
    )
    with FakeModel(*[everything] * 10) as server:
        model = model_at(server.url, "model.temperature=0.2", "model.reasoning-effort=none")
        adapted = [fault_of(model, SCHEMA).is_adapted for _ in range(10)]
    assert adapted == [True] * 6 + [False] * 4
    assert sorted(server.requests[-1]["body"]) == ["max_completion_tokens", "messages", "model", "stream"]


MUST_NOT_THINK = "parameter.enable_thinking must be set to false for non-streaming calls"


@pytest.mark.parametrize("param", [None, "enable_thinking"])
@pytest.mark.parametrize(
    "effort, gained", [("none", "enable_thinking"), ("default", "enable_thinking"), ("high", "stream")]
)
def test_a_request_gains_what_the_server_demands(effort, gained, param):
    with FakeModel(openai_error(400, MUST_NOT_THINK, "invalid_parameter_error", param), "Hi") as server:
        model = model_at(server.url, "model.reasoning-effort=" + effort)
        assert (fault_of(model).is_adapted, model.send("Hello").text) == (True, "Hi")
    body = server.requests[1]["body"]
    assert (body[gained], body.get("reasoning_effort", "default")) == (gained == "stream", effort)


@pytest.mark.parametrize(
    "provider, effort, key, expected",
    [
        ("anthropic", "none", "thinking", [{"type": "disabled"}, {"type": "between_tools"}, None]),
        ("ollama", "max", "think", ["max", "high", None]),
    ],
)
def test_an_efforts_other_name_is_tried_before_it_is_left_out(provider, effort, key, expected):
    with FakeModel(*[plain_error(400, "invalid thinking value")] * 3) as server:
        model = model_at(server.url, "model.provider=" + provider, "model.reasoning-effort=" + effort)
        assert [fault_of(model).is_adapted for _ in range(3)] == [True, True, False]
    assert [it["body"].get(key) for it in server.requests] == expected


def test_a_wrong_guess_of_ollama_is_corrected_and_a_choice_of_it_is_not():
    nothing = response(405, {"detail": "Method Not Allowed"})
    with FakeModel(nothing, nothing, nothing, "Hi", nothing) as server:
        model = model_at(server.url + "/api")
        assert [fault_of(model).is_adapted for _ in range(3)] == [True, False, True]
        assert (model.send("Hello").text, model.api()) == ("Hi", "openai")
        assert "model.provider" in "%s" % fault_of(model_at(server.url + "/api", "model.provider=ollama"))
    assert [it["path"] for it in server.requests] == ["/api/chat", "/api/chat/completions"] * 2 + ["/api/chat"]


def test_ollama_without_the_model_is_still_taken_for_ollama():
    with FakeModel(plain_error(404, "model 'tiny' not found")) as server:
        assert "`ollama pull` it" in "%s" % fault_of(model_at(server.url + "/api"))


def gzipped(text):
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb") as stream:
        stream.write(text.encode("utf-8"))
    return response(200, packed.getvalue(), {"Content-Encoding": "gzip"})


@pytest.mark.parametrize("provider", sorted(REPLIES))
def test_what_a_gateway_puts_around_a_reply(provider):
    whole = json.dumps(REPLIES[provider]["body"], indent=1)
    forms = [": PROCESSING\n\n: PROCESSING\n%s", "%sdata: [DONE]\n\n", "data: %s\n\ndata: [DONE]", "{}\n%s\0\0"]
    with FakeModel(gzipped(whole), *[response(200, form % whole) for form in forms]) as server:
        model = model_at(server.url, "model.provider=" + provider)
        assert [model.send("Hello") for _ in range(5)] == [WHOLE] * 5


def test_the_size_is_capped_after_unpacking_too():
    with FakeModel(gzipped(" " * (5 << 20))) as server:
        assert "is over 4 MB" in "%s" % fault_of(model_at(server.url))


STREAMS = {
    "openai": events(
        {"choices": []},
        {"model": "tiny-0613", "choices": [{"delta": {"content": None, "reasoning_content": "Hmm."}}]},
        {"choices": [{"delta": {"content": TEXT[:4]}, "finish_reason": None}]},
        {"choices": [{"delta": {"content": TEXT[4:]}, "finish_reason": "stop"}]},
        {"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 3}},
    ),
    "anthropic": events(
        {"type": "message_start", "message": {"model": "tiny-0613", "usage": {"input_tokens": 7, "output_tokens": 1}}},
        {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "Hmm."}},
        {"type": "content_block_delta", "delta": {"type": "text_delta", "text": TEXT[:4]}},
        {"type": "content_block_delta", "delta": {"type": "text_delta", "text": TEXT[4:]}},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 3}},
        {"type": "message_stop"},
    ),
    "ollama": "\n".join(
        json.dumps(it)
        for it in (
            {"message": {"content": TEXT[:4], "thinking": "Hmm."}, "done": False},
            ollama_reply(TEXT[4:])["body"],
        )
    ),
}


@pytest.mark.parametrize("provider", sorted(STREAMS))
def test_a_stream_is_read_whole_and_a_part_of_one_is_tried_again(provider):
    stream, whole = STREAMS[provider], json.dumps(REPLIES[provider]["body"])
    parts = ["", " \n\n", ": wait\n", whole[:-1], stream[:20], stream[: len(stream) // 2]]
    with FakeModel(*[response(200, it) for it in [stream] + parts]) as server:
        model = model_at(server.url, "model.provider=" + provider)
        assert model.send("Hello") == WHOLE
        faults = [fault_of(model) for _ in parts]
    told = [("ended before its reply did" in "%s" % it, it.retry_after, it.may_be_billed) for it in faults]
    assert told == [(True, 0, True)] * len(parts)
