"""Retries: each is one request, one record, and one of the day's calls."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from fake_model import FakeModel, completion
from wire import SCHEMA, openai_error, openai_reply, plain_error, response, settings_for

from utilityagent.llm import calls
from utilityagent.llm.calls import Calls
from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.spending import Ledger, caps_in
from utilityagent.util.codec import encode
from utilityagent.util.errors import ModelFault, OutOfCalls, Stopped
from utilityagent.util.text import rounded

BUSY = openai_error(503, "Busy.")
NO_TEMPERATURE = openai_error(400, "Not supported.", param="temperature")


class Clock(object):
    """Stands in for the `time` module."""

    def __init__(self):
        self.now = 0.0

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Caller(object):
    def __init__(self, folder, server, clock, overrides):
        self.server, self.clock, self.records, self.stops_at = server, clock, [], 1e9
        self.settings = settings_for(server.url, "model.temperature=0.2", "model.output-price=1000", *overrides)
        self.ledger = Ledger(folder)
        self.models = MeteredModel(self.settings, self.ledger, caps_in(self.settings), self.is_stopped)
        self.calls = Calls(self.models, self.settings, self.record, self.is_stopped)

    def is_stopped(self):
        return self.clock.now >= self.stops_at

    def record(self, call):
        self.records.append(dict(encode(call), at=rounded(self.clock.now)))

    def ask(self, *script):
        self.server.script[:] = script
        return self.calls.ask("plan", "Hello", SCHEMA).text

    def failure(self, *script):
        with pytest.raises(ModelFault) as caught:
            self.ask(*script)
        assert self.records[-1]["error"] == "%s" % caught.value
        return "%s" % caught.value

    def told(self, field):
        assert len(self.records) == len(self.server.requests) == self.ledger.in_all().calls
        return [record.get(field) for record in self.records]


@pytest.fixture
def caller(tmp_path, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(calls, "time", clock)
    with FakeModel() as server:
        yield lambda *overrides: Caller("%s" % tmp_path, server, clock, overrides)


def test_it_backs_off_or_waits_as_long_as_it_is_asked(caller):
    it = caller("model.retries=3")
    assert it.ask(BUSY, BUSY, openai_error(429, "Slow down.", headers={"Retry-After": "30"}), "Hi") == "Hi"
    assert it.told("at") == [0, 1, 3, 33]
    assert it.told("retried") == [True, True, True, None]
    assert (it.told("money"), it.told("model")[-1]) == ([None, None, None, 0.02], "tiny")


def test_it_gives_up_after_the_retries(caller):
    it = caller()
    assert "answered 503" in it.failure(*[BUSY] * 9)
    assert it.told("retried") == [True, True, None]


@pytest.mark.parametrize(
    "step, expected",
    [
        (openai_error(401, "No."), "model.api-key"),
        (openai_error(429, "No.", kind="insufficient_quota"), "no credit"),
        (openai_error(429, "Later.", headers={"Retry-After": "3600"}), "it asks for a wait of 3600 s"),
        (openai_reply(None, refusal="No."), "refused"),
        (plain_error(500, "model requires more system memory (9 GiB) than is available"), "its memory"),
    ],
)
def test_what_cannot_pass_soon_is_not_retried(caller, step, expected):
    it = caller()
    assert expected in it.failure(step, "Hi")
    assert it.told("retried") == [None]


def test_an_adaptation_is_tried_at_once_with_no_retries_and_serves_both_jobs(caller):
    it = caller("model.retries=0")
    assert it.ask(NO_TEMPERATURE, "Hi", "Hi") == it.calls.ask("compile", "Hello").text
    assert (it.told("retried"), it.told("at")) == ([True, None, None], [0, 0, 0])
    assert ["temperature" in request["body"] for request in it.server.requests] == [True, False, False]


def test_the_same_rejection_is_adapted_to_only_once(caller):
    it = caller()
    assert "rejected the request" in it.failure(*[NO_TEMPERATURE] * 9)
    assert it.told("retried") == [True, None]


def test_retries_count_toward_the_days_calls(caller):
    it = caller("model.retries=10", "limits.calls-per-day=3")
    assert "answered 503" in it.failure(NO_TEMPERATURE, *[BUSY] * 9)
    with pytest.raises(OutOfCalls, match="calls-per-day"):
        it.ask("Hi")
    assert it.told("retried") == [True, True, None]


def test_a_failure_that_was_paid_for_is_recorded_as_the_ledger_has_it(caller):
    it = caller("model.retries=0")
    it.failure(openai_reply(None, refusal="No."))
    it.failure(dict(completion("Hi"), length=9999))
    assert (it.told("model"), it.told("money")) == (["tiny-0613", "tiny"], [0.003, 2])
    assert sum(sum(tokens.values()) for tokens in it.told("tokens")) == it.ledger.today().tokens


def test_a_stop_ends_the_wait_before_a_retry(caller):
    it = caller()
    it.stops_at = 5
    with pytest.raises(Stopped):
        it.ask(openai_error(429, "Slow down.", headers={"Retry-After": "100"}), "Hi")
    assert (len(it.told("error")), int(it.clock.now)) == (1, 5)


def test_each_stage_goes_to_its_own_model(caller):
    it = caller("compile-model.name=small", "compile-model.output-price=0")
    it.server.script[:] = ["Hi"] * 4
    for stage in ("plan", "compile", "repair", "estimate"):
        it.calls.ask(stage, "Hello")
    assert (it.told("model"), it.told("money")) == (["tiny", "small", "small", "tiny"], [0.02, 0, 0, 0.02])


@pytest.mark.parametrize(
    "step, money",
    [
        (response(200, " \n \n"), 2),
        (openai_error(400, "Not now.", headers={"x-should-retry": "true"}), None),
        (openai_reply("Half", "abort"), 0.003),
        (openai_reply("", reasoning_content='{"count": 1}'), 0.003),
    ],
)
def test_what_can_pass_does_not_lose_the_day(caller, step, money):
    it = caller()
    assert (it.ask(step, "Hi"), it.told("retried")) == ("Hi", [True, None])
    assert it.told("money") == [money, 0.02]


def test_tokens_written_to_a_cache_cost_a_quarter_more(caller):
    usage = {"prompt_tokens": 2400, "completion_tokens": 1, "prompt_tokens_details": {"cache_write_tokens": 2000}}
    it = caller("model.input-price=100", "model.output-price=0")
    it.ask(response(200, dict(openai_reply("Hi")["body"], usage=usage)))
    it.failure(response(200, dict(openai_reply(None, refusal="No.")["body"], usage=usage)))
    assert (it.told("money"), it.ledger.today().money) == ([0.29, 0.29], 0.58)
