"""What is learned of a server: when it is kept, and when it stops applying. Each `ask` is after a restart."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import os

import pytest
from fake_model import FakeModel
from samples import write
from wire import KEY, SCHEMA, openai_error, openai_reply, settings_for

from utilityagent.llm.adaptations import ADAPTATIONS
from utilityagent.llm.calls import Calls
from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.spending import Ledger
from utilityagent.util.errors import ModelFault
from utilityagent.util.files import read_text

REJECTION = openai_error(400, "Not supported.", param="response_format")
MISPLACED = openai_reply("", reasoning_content='{"count": 1}')
EMPTY = openai_reply("")


class Site(object):
    def __init__(self, folder, server):
        self.folder, self.server, self.path = folder, server, os.path.join(folder, ADAPTATIONS)
        self.restart()

    def restart(self, *overrides):
        self.settings = settings_for("%s?key=%s" % (self.server.url, KEY), "model.api-key=" + KEY, *overrides)
        self.model = MeteredModel(self.settings, Ledger(self.folder), [], lambda: False)
        return self

    def ask(self, *script):
        """Whether each request had the schema."""
        self.server.script[:], self.server.requests[:] = script, []
        try:
            Calls(self.model, self.settings, lambda call: None, lambda: False).ask("compile", "Hello", SCHEMA)
        except ModelFault as fault:
            self.fault = "%s" % fault
        assert not self.server.script
        return ["response_format" in it["body"] for it in self.server.requests]


@pytest.fixture
def site(tmp_path):
    with FakeModel() as server:
        yield Site("%s" % tmp_path, server)


@pytest.mark.parametrize("step", [REJECTION, MISPLACED])
def test_it_outlasts_a_restart_until_the_file_is_deleted(site, step):
    assert (site.ask(step, "Hi"), site.restart().ask("Hi")) == ([True, False], [False])
    stored = read_text(site.path)
    assert (json.loads(stored)["format"], list(json.loads(stored)["models"].values())) == (1, [["no-schema"]])
    assert not any(it in stored for it in (KEY, "key", "127.0.0.1"))
    os.remove(site.path)
    assert site.ask("Hi") == [True]


@pytest.mark.parametrize(
    "change", ["name=other", "url=%s/other", "url=%s?v=2", "reasoning-effort=low", "temperature=1"]
)
def test_it_is_for_one_model_at_one_url_with_the_settings_that_were_rejected(site, change):
    site.ask(REJECTION, "Hi")
    assert site.restart("model." + change.replace("%s", site.server.url)).ask(REJECTION, "Hi") == [True, False]
    assert site.restart().ask("Hi") == [False]


def test_a_change_that_did_not_help_is_not_kept(site):
    assert (site.ask(MISPLACED, MISPLACED), site.ask("Hi")) == ([True, False], [True])
    assert "only reasoned" in site.fault
    assert (site.ask(REJECTION, REJECTION), site.restart().ask("Hi")) == ([True, False], [True])
    assert not os.path.exists(site.path)


@pytest.mark.parametrize("step", [EMPTY, openai_reply("\n" * 99, "length")])
def test_it_takes_two_empty_answers_in_a_row_to_give_up_the_schema(site, step):
    assert [site.ask(step, "Hi"), site.ask("Hi")] == [[True, False], [True]]
    assert [site.ask(step, "Hi"), site.ask(step, "Hi"), site.restart().ask("Hi")] == [[True, False]] * 2 + [[False]]


def test_a_refusal_or_a_spent_limit_is_not_blamed_on_the_schema(site):
    assert site.ask(openai_reply(None, refusal="No.")) == site.ask(openai_reply("", "length", reasoning="Hm")) == [True]


def test_it_is_forgotten_when_the_server_rejects_what_used_to_work(site):
    site.ask(openai_error(400, "Unsupported parameter: max_tokens"), "Hi")
    site.restart().ask(openai_error(400, "Unknown field: max_completion_tokens"), "Hi")
    assert ["max_tokens" in it["body"] for it in site.server.requests] == [False, True]
    assert json.loads(read_text(site.path))["models"] == {}


@pytest.mark.parametrize("text", ["{", "[]", '{"format": 99}', '{"format": 1, "models": 7}'])
def test_a_file_that_cannot_be_read_is_made_afresh(site, text):
    write(site.folder, ADAPTATIONS, text)
    assert (site.ask(REJECTION, "Hi"), site.restart().ask("Hi")) == ([True, False], [False])


def test_a_file_that_cannot_be_written_costs_nothing_until_a_restart(site):
    os.mkdir(site.path + ".part")
    assert (site.ask(REJECTION, "Hi"), site.ask("Hi"), site.restart().ask("Hi")) == ([True, False], [False], [True])
