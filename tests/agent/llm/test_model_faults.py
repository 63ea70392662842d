# -*- coding: utf-8 -*-
"""Each way for a request to fail: its message, whether it is worth another try, and whether it may cost."""

from __future__ import absolute_import, division, print_function, unicode_literals

import email.utils
import json
import threading
import time

import pytest
from fake_model import FakeModel, completion
from loopback import IS_JYTHON, refuse_once, trusting_our_certificate
from wire import (
    KEY,
    SCHEMA,
    THINKING_BLOCK,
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
    settings_for,
    text_block,
)

from utilityagent.llm.client import Client
from utilityagent.util.errors import NoAnswer, ProviderFault, Stopped

WRONG_KEY = "the key is wrong. Check model.api-key."
NO_CREDIT = "no credit left. Add some, or change model.api-key."
NO_MODEL = "no such model. Check model.name"
RATE_LIMIT = "a rate limit was reached"
OVERLOAD = "overloaded or failing. If it lasts, raise model.retries"
PAGE = "with a web page, as a proxy or a website does. Check model.url."
STRANGER = "did not answer as a model server does. Check model.url and model.provider."
TOO_LONG = "does not fit the model's context. Enlarge that, or lower model.max-output-tokens"
QUOTA = "You exceeded your current quota, please check your plan and billing details."
INVALID = "invalid_request_error"
HTML = "<!DOCTYPE html><html><head><title>Bad gateway</title></head><body>Try later</body></html>"
HALF_DONE = {"message": {"content": "I will"}, "finish_reason": "error", "error": {"code": 502, "message": "Gone"}}
RETRY_INFO = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "44s"}
NO_QUOTA = QUOTA + " See the documentation." * 9 + "\n* Quota exceeded for metric: requests, limit: %s, model: tiny"
DAILY = {"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]}
INVALID_REPLY = anthropic_reply([text_block('{"count": 1}')], "schema_enforcement_failed")

PROVIDER_FAULTS = [
    ("anthropic", INVALID_REPLY, "none of it is used. If it lasts, set model.send-schema to false.", 0),
    ("anthropic", anthropic_reply([text_block("I will")], "a_new_reason"), "It said: a_new_reason", 0),
    ("openai", openai_reply("I will", "insufficient_system_resource"), "none of it is used", 0),
    ("anthropic", anthropic_error(400, INVALID, "Not now.", {"x-should-retry": "true"}), "It said: Not now.", 0),
    ("openai", gemini_error(429, "RESOURCE_EXHAUSTED", NO_QUOTA % 0, RETRY_INFO), "no quota for this model", None),
    ("openai", gemini_error(429, "RESOURCE_EXHAUSTED", NO_QUOTA % 0.5, RETRY_INFO), "limit: 0.5, model: tiny", 44),
    ("openai", gemini_error(429, "RESOURCE_EXHAUSTED", NO_QUOTA % 20, DAILY), "quota for the day is used up", None),
    ("openai", openai_error(429, "Request too large for tiny: Limit 1000"), "Lower model.max-output-tokens", None),
    ("ollama", plain_error(500, "model requires more system memory (9 GiB)"), "does not fit in its memory", None),
    ("ollama", plain_error(500, "cudaMalloc failed: out of memory"), "does not fit in its memory", None),
    ("ollama", plain_error(500, "error loading model: unknown model architecture"), "Update the server", None),
    (
        "openai",
        response(200, events({"choices": [{"delta": {"content": "I"}}]}, {"choices": [HALF_DONE]})),
        OVERLOAD,
        0,
    ),
    ("openai", openai_error(401, "Incorrect API key provided: " + KEY, "invalid_api_key"), WRONG_KEY, None),
    ("openai", gemini_error(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid one."), WRONG_KEY, None),
    ("anthropic", anthropic_error(401, "authentication_error", "invalid x-api-key"), WRONG_KEY, None),
    ("anthropic", anthropic_error(403, "permission_error", "No."), "Check model.api-key and model.name.", None),
    ("openai", openai_error(429, QUOTA, "credit_balance_exhausted", kind="insufficient_quota"), NO_CREDIT, None),
    ("openai", response(402, {"error": {"code": 402, "message": "Needs more credits"}}), NO_CREDIT, None),
    ("openai", response(200, {"error": {"code": 402, "message": "Needs more credits"}}), NO_CREDIT, None),
    ("anthropic", anthropic_error(400, INVALID, "Your credit balance is too low."), NO_CREDIT, None),
    ("anthropic", anthropic_error(429, "rate_limit_error", "Your spend limit was reached."), NO_CREDIT, None),
    ("openai", openai_error(404, "The model `tiny` does not exist.", "model_not_found"), NO_MODEL, None),
    ("openai", response(400, {"error": {"code": 400, "message": "tiny is not a valid model ID"}}), NO_MODEL, None),
    ("openai", response(404, {"object": "error", "message": "The model `tiny` does not exist."}), NO_MODEL, None),
    ("openai", response(404, {"error": {"code": "DeploymentNotFound", "message": "None."}}), NO_MODEL, None),
    ("anthropic", anthropic_error(404, "not_found_error", "model: tiny"), NO_MODEL, None),
    ("ollama", plain_error(404, "model 'tiny' not found"), NO_MODEL + ", and `ollama pull` it.", None),
    ("ollama", response(404, "404 page not found"), "/api/chat. Check model.url", None),
    ("openai", plain_error(200, "Unexpected endpoint or method."), "Check model.url", None),
    (
        "openai",
        openai_error(400, "max_tokens is too large", param="max_tokens"),
        "Change model.max-output-tokens",
        None,
    ),
    ("openai", plain_error(400, "Zoë says\n§cno"), "and model.provider. It said: Zoë says cno", None),
    ("openai", openai_error(429, "Slow down.", "rate_limit_exceeded", kind="tokens"), RATE_LIMIT, 0),
    (
        "openai",
        openai_error(429, "Slow down.", headers={"retry-after-ms": "1500", "Retry-After": "2"}),
        RATE_LIMIT,
        1.5,
    ),
    ("openai", openai_error(429, "Slow down.", headers={"Retry-After": "soon"}), RATE_LIMIT, 0),
    ("openai", gemini_error(429, "RESOURCE_EXHAUSTED", QUOTA, RETRY_INFO), RATE_LIMIT, 44),
    ("anthropic", anthropic_error(429, "rate_limit_error", "Slow down.", {"Retry-After": "7"}), RATE_LIMIT, 7),
    ("anthropic", anthropic_error(529, "overloaded_error", "Overloaded"), OVERLOAD, 0),
    ("openai", openai_error(500, "Oops.", headers={"x-should-retry": "false"}), OVERLOAD, None),
    ("openai", response(200, {"choices": [HALF_DONE]}), OVERLOAD, 0),
    ("ollama", plain_error(503, "server busy, please try again."), OVERLOAD, 0),
    ("openai", llama_error(503, "unavailable_error", "Loading model"), "still loading", 10),
    ("openai", response(502, HTML), PAGE + " It said: Bad gateway", 0),
    ("anthropic", response(403, HTML), PAGE, None),
    ("ollama", response(200, HTML), PAGE, None),
    ("openai", response(200, "Ollama is running"), STRANGER, None),
    ("openai", response(200, {"choices": []}), STRANGER, None),
    ("openai", openai_reply(7), STRANGER, None),
    ("anthropic", openai_reply("Hi"), STRANGER, None),
    ("ollama", response(200, [1]), STRANGER, None),
]

CUT_BY_OLLAMA = dict(openai_reply("Hi")["body"], system_fingerprint="fp_ollama", usage={"prompt_tokens": 2050})
NO_ANSWERS = [
    ("openai", openai_reply(None, refusal="I won't."), "refused to answer. If it lasts, change model.name. It", 10),
    ("openai", openai_reply("I wi", "content_filter"), "refused to answer", 10),
    ("anthropic", anthropic_reply([], "refusal"), "refused to answer", 10),
    ("openai", openai_reply(" \n"), "answer was empty", 10),
    ("anthropic", anthropic_reply([]), "answer was empty", 10),
    ("ollama", ollama_reply(""), "answer was empty", 10),
    ("openai", openai_reply(None, reasoning="Hmm."), "only reasoned, and gave no answer. Lower model.reasoning", 10),
    ("openai", openai_reply("<think>Hmm.</think>"), "only reasoned", 10),
    ("anthropic", anthropic_reply([THINKING_BLOCK]), "only reasoned", 10),
    ("ollama", ollama_reply("", thinking="Hmm."), "only reasoned", 10),
    ("openai", openai_reply("", "length"), "before it answered. Raise model.max-output-tokens", 10),
    ("openai", response(200, CUT_BY_OLLAMA), "Ollama cut the prompt to fit its context. Set model.provider", 2051),
    ("openai", openai_error(400, "Too long.", "context_length_exceeded"), TOO_LONG, 0),
    ("openai", llama_error(400, "exceed_context_size_error", "request (6031 tokens) is too big"), TOO_LONG, 0),
    ("anthropic", anthropic_error(400, INVALID, "prompt is too long: 9 tokens > 8 maximum"), TOO_LONG, 0),
    ("ollama", plain_error(400, "the input length exceeds the context length"), TOO_LONG, 0),
    ("openai", openai_error(400, "The prompt was filtered.", "content_filter"), "filter refused the prompt", 0),
]


def fault_from(provider, step, schema=SCHEMA):
    with FakeModel(step) as server:
        fault = fault_of(model_at(server.url, "model.provider=" + provider, "model.api-key=" + KEY), schema)
    assert len(server.requests) == 1
    assert KEY not in "%s" % fault and "\n" not in "%s" % fault
    assert json.loads(json.dumps(vars(fault))) == vars(fault)
    return fault


@pytest.mark.parametrize("provider, step, expected, retry_after", PROVIDER_FAULTS)
def test_a_providers_fault_names_the_setting(provider, step, expected, retry_after):
    fault = fault_from(provider, step)
    assert expected in "%s" % fault
    assert (type(fault), fault.retry_after, fault.is_adapted) == (ProviderFault, retry_after, False)


@pytest.mark.parametrize("provider, step, expected, tokens", NO_ANSWERS)
def test_no_answer_is_a_failure_with_its_cause_and_its_tokens(provider, step, expected, tokens):
    fault = fault_from(provider, step, None)
    assert expected in "%s" % fault
    assert (type(fault), fault.input_tokens + fault.output_tokens) == (NoAnswer, tokens)


def test_retry_after_as_a_date():
    date = email.utils.formatdate(time.time() + 3600, usegmt=True)
    assert 3000 < fault_from("openai", openai_error(503, "Later.", headers={"Retry-After": date})).retry_after <= 3600


def test_a_missing_key_is_told_from_a_wrong_one():
    with FakeModel(openai_error(401, "No key.")) as server:
        assert "it needs a key. Set model.api-key." in "%s" % fault_of(model_at(server.url))


def test_a_redirect_is_not_followed():
    with FakeModel("Got the key.") as elsewhere:
        fault = fault_from("openai", response(307, "Moved", {"Location": elsewhere.url}))
    assert ("a redirect, which is never followed. Correct model.url." in "%s" % fault, elsewhere.requests) == (True, [])


@pytest.mark.parametrize("is_secure", [False, True])
@pytest.mark.parametrize("slowness", [{"delay": 30}, {"drip": 0.05}])
def test_the_deadline_covers_the_whole_reply(monkeypatch, slowness, is_secure):
    step = dict(completion("late"), **slowness)
    with FakeModel(step, is_secure=is_secure) as server, trusting_our_certificate(monkeypatch):
        fault = fault_of(model_at(server.url, "model.timeout-seconds=0.3"))
    assert "did not answer within 0.3 s. Raise model.timeout-seconds" in "%s" % fault
    assert (fault.retry_after, fault.may_be_billed) == (None, True)


@pytest.mark.parametrize("status", [200, 307])
def test_the_size_is_capped_while_the_response_is_still_coming(status):
    endless = dict(response(status, "x" * (5 << 20), {"Location": "/elsewhere"}), length=1 << 30, linger=60)
    with FakeModel(endless) as server:
        assert "is over 4 MB" in "%s" % fault_of(model_at(server.url, "model.timeout-seconds=30"))


def test_a_connection_that_breaks_may_have_been_billed():
    fault = fault_from("openai", dict(completion("Hi"), length=9999))
    assert ("broke before the reply was whole" in "%s" % fault, fault.retry_after, fault.may_be_billed) == (
        True,
        0,
        True,
    )


def test_a_closed_port():
    with FakeModel() as server:
        pass
    fault = fault_of(model_at(server.url + "?key=" + KEY))
    assert (
        "Cannot reach the model at %s/v1/chat/completions. Is it running? Check model.url." % server.url in "%s" % fault
    )
    assert (fault.retry_after, fault.may_be_billed) == (0, False)


def test_a_certificate_that_is_not_trusted():
    with FakeModel("Hi", is_secure=True) as server:
        fault = fault_of(model_at(server.url))
    assert ("is not trusted" in "%s" % fault, fault.retry_after, server.requests) == (True, None, [])


def test_a_certificate_for_another_name(monkeypatch):
    with FakeModel("Hi", is_secure=True) as server, trusting_our_certificate(monkeypatch):
        assert "is not trusted" in "%s" % fault_of(model_at(server.url.replace("127.0.0.1", "localhost")))


def test_https_to_a_server_that_speaks_only_http():
    assert "start model.url with http://" in "%s" % fault_of(model_at("https://127.0.0.1:%d" % refuse_once()))


def test_a_stop_ends_the_wait():
    asked = threading.Event()
    with FakeModel(lambda body: asked.set() or dict(completion("late"), delay=60)) as server, pytest.raises(Stopped):
        Client(settings_for(server.url), "plan", asked.is_set).send("Hello")


if IS_JYTHON:

    def test_a_name_that_java_refuses_is_not_blamed_on_the_network():
        fault = fault_of(model_at("http://llm_box.localhost:1"))  # It is refused before any look-up.
        assert ("allows no underscore" in "%s" % fault, fault.retry_after) == (True, None)
