"""The ledger, and the caps on tokens and money."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import threading

import pytest
from fake_model import FakeModel, completion
from samples import write
from wire import openai_error, settings_for

from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.spending import LEDGER, Cap, Ledger, Spend, caps_in
from utilityagent.util.errors import BadInput, OverBudget, ProviderFault
from utilityagent.util.files import read_text

MIDNIGHT = 20000 * 86400
DAILY = [Cap("limits.tokens-per-real-day", "tokens", True, 100)]
FIGURES = '{"format": 1, "date": "", "today": {}, "in_all": {"calls": 1, "tokens": %s, "money": %s}}'


def models_for(server, folder, *overrides):
    """A call of `Hello` could take 505 tokens. The fake model's take 120, which cost 0.12."""
    prices = ("model.input-price=1000", "model.output-price=1000", "model.max-output-tokens=100")
    settings = settings_for(server.url, *(prices + overrides))
    return MeteredModel(settings, Ledger("%s" % folder, lambda: MIDNIGHT), caps_in(settings), lambda: False)


def spent(folder):
    return Ledger("%s" % folder).in_all()


@pytest.mark.parametrize(
    "cap", ["tokens-per-real-day=800", "tokens-in-all=800", "money-per-real-day=0.8", "money-in-all=0.8"]
)
def test_each_cap_is_checked_before_the_call_and_survives_a_restart(tmp_path, cap):
    with FakeModel(*["Hi"] * 9) as server:
        for _ in range(3):
            assert models_for(server, tmp_path, "limits." + cap).send("plan", "Hello", None).money == 0.12
        with pytest.raises(OverBudget, match="limits." + cap.partition("=")[0]):
            models_for(server, tmp_path, "limits." + cap).send("plan", "Hello", None)
    assert (len(server.requests), spent(tmp_path)) == (3, Spend(3, 360, 0.36))


def test_a_free_model_is_not_stopped_by_a_cap_on_money(tmp_path):
    with FakeModel("Hi") as server:
        free = ("model.input-price=0", "model.output-price=0", "limits.money-in-all=0")
        assert models_for(server, tmp_path, *free).send("plan", "Hello", None).text == "Hi"


def test_a_provider_that_fails_after_running_stays_within_the_cap(tmp_path):
    with FakeModel(*[dict(completion("Hi"), length=9999)] * 9) as server:
        models = models_for(server, tmp_path, "limits.tokens-in-all=1200")
        for fault in (ProviderFault, ProviderFault, OverBudget):
            with pytest.raises(fault):
                models.send("plan", "Hello", None)
    assert (len(server.requests), spent(tmp_path)) == (2, Spend(2, 1010, 1.01))


def test_a_request_that_was_turned_away_costs_nothing(tmp_path):
    with FakeModel(openai_error(429, "Slow down.")) as server, pytest.raises(ProviderFault):
        models_for(server, tmp_path).send("plan", "Hello", None)
    assert spent(tmp_path) == Spend(1, 0, 0)


def test_a_crash_during_a_call_leaves_it_charged_at_its_worst(tmp_path):
    Ledger("%s" % tmp_path).reserve(Spend(1, 90, 0.5), DAILY)
    assert spent(tmp_path) == Spend(1, 90, 0.5)


def test_midnight_starts_a_new_day_and_a_call_belongs_to_the_day_that_it_began(tmp_path):
    now = [MIDNIGHT - 1]
    ledger = Ledger("%s" % tmp_path, lambda: now[0])
    settle = ledger.reserve(Spend(1, 90), DAILY)
    with pytest.raises(OverBudget, match="wait for midnight UTC"):
        ledger.reserve(Spend(1, 90), DAILY)
    now[0] = MIDNIGHT
    ledger.reserve(Spend(1, 90), DAILY)(Spend(1, 30))
    settle(Spend(1, 10))
    assert (ledger.today(), ledger.in_all()) == (Spend(1, 30), Spend(2, 40))


@pytest.mark.parametrize(
    "text",
    ["", '{"format": 1, "da', "[]", '{"format": 1}', '{"format": 2}']
    + [FIGURES % pair for pair in (("-5", "0"), ("Infinity", "0"), ("5", "NaN"), ("null", "0"))],
)
def test_a_damaged_ledger_stops_all_calls_and_is_left_alone(tmp_path, text):
    path = write(tmp_path, LEDGER, text)
    with FakeModel("Hi") as server, pytest.raises(BadInput, match=r"spending\.json.*No call is made"):
        models_for(server, tmp_path).send("plan", "Hello", None)
    assert (server.requests, read_text(path)) == ([], text)


def test_a_ledger_that_is_deleted_during_a_call_does_not_go_below_nothing(tmp_path):
    settle = Ledger("%s" % tmp_path).reserve(Spend(1, 90, 0.5), DAILY)
    os.remove(os.path.join("%s" % tmp_path, LEDGER))
    settle(Spend(1, 10, 0.1))
    assert spent(tmp_path) == Spend()


def test_threads_share_one_cap_and_lose_no_charge(tmp_path):
    replies, refusals = [], []

    def spend():
        try:
            while True:
                replies.append(models.send("plan", "Hello", None))
        except OverBudget as refusal:
            refusals.append(refusal)

    with FakeModel(*["Hi"] * 99) as server:
        models = models_for(server, tmp_path, "limits.tokens-in-all=3000")
        threads = [threading.Thread(target=spend) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert (len(refusals), len(replies), len(server.requests)) == (4, 21, 21)
    assert spent(tmp_path) == Spend(21, 2520, 2.52)
