"""Checks the setup, and makes one small call to each model. Its lines are fit to paste into a public bug report."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import re
import time
from typing import AbstractSet, Any, Callable, Iterator, List, NamedTuple, Optional, Tuple

from utilityagent.agent.setup import load_setup
from utilityagent.config import Settings
from utilityagent.extensions import Catalog, extension_files
from utilityagent.journal.records import Call
from utilityagent.llm import is_model_set_up
from utilityagent.llm.adaptations import ADAPTATIONS
from utilityagent.llm.calls import Calls
from utilityagent.llm.client import Client
from utilityagent.llm.fallbacks import Change
from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.replies import is_cut_off, read_object
from utilityagent.llm.schemas import closed_object
from utilityagent.llm.spending import Ledger, caps_in
from utilityagent.util.errors import BadInput, ModelFault
from utilityagent.util.text import counted, number, plain

Finding = NamedTuple("Finding", [("name", str), ("passed", Optional[bool]), ("text", str)])
"""`passed` is None for a warning, or for a check that was skipped."""

_MARKS = {True: "ok", False: "FAILED", None: "note"}
_NEARLY = 0.9
_PROMPT = 'Reply with this JSON and nothing else: {"ready": true}'
_SCHEMA = closed_object([("ready", {"type": "boolean"})])


def line(finding):
    # type: (Finding) -> str
    return "[%s] %s: %s" % (_MARKS[finding.passed], finding.name, public(finding.text, None))


def check_setup(load, version, home, ledger, is_stopped, can_fork=True):
    # type: (Callable[[], Settings], str, Optional[str], Ledger, Callable[[], bool], bool) -> Iterator[Finding]
    """`version` is the game's, and `home` is the folder of config.yml."""
    for finding in _findings(load, version, home, ledger, is_stopped, can_fork):
        yield finding._replace(text=public(finding.text, home))


def _findings(load, version, home, ledger, is_stopped, can_fork):
    # type: (Callable[[], Settings], str, Optional[str], Ledger, Callable[[], bool], bool) -> Iterator[Finding]
    checking = "settings"
    try:
        settings = load()
        yield Finding(checking, True, "Every key is known, and every value is in range.")
        checking = "extensions"
        files = extension_files(settings, home)
        Catalog(files)
        yield Finding(checking, True, "Loaded %s." % counted(len(files), "file") if files else "There are none.")
        checking = "agent and prompts"
        setup = load_setup(settings, version, home, can_fork)
        chosen = (setup.planner.name, settings.ethics.framework)
        yield Finding(checking, True, "The %s planner, under %s ethics. The prompts can be used." % chosen)
        checking = "caps"
        yield _check_caps(settings, ledger)
        checking = "model"
        if not setup.needs_model and not is_model_set_up(settings):
            yield Finding(checking, None, "No call was made: no model is set up, and these settings need none.")
            return
        model = MeteredModel(settings, ledger, caps_in(settings), is_stopped)
        for name, stage, client in zip(("model", "compile-model"), ("plan", "compile"), model.clients()):
            made = []  # type: List[Call]
            known = client.adaptations.kept()
            yield _try_out(name, stage, client, Calls(model, settings, made.append, is_stopped))
            remembered = _remembered(known & client.adaptations.kept())
            retried = [call.error for call in made if call.error and call.retried]
            for warning in sorted(set(retried), key=retried.index) + remembered + _warnings(client):
                yield Finding(name, None, warning)
    except BadInput as problem:
        yield Finding(checking, False, "%s Nothing further was checked." % problem)


def _check_caps(settings, ledger):
    # type: (Settings, Ledger) -> Finding
    today, in_all = ledger.today(), ledger.in_all()
    used = [(cap, getattr(today if cap.is_daily else in_all, cap.unit)) for cap in caps_in(settings)]
    figures = "; ".join("%s of %s (%s)" % (number(spent, 4), number(cap.most, 4), cap.setting) for cap, spent in used)
    near = [cap.setting for cap, spent in used if spent and spent >= _NEARLY * cap.most]
    if near:
        return Finding("caps", None, "Raise %s soon, or calls will stop. Spent: %s." % (" and ".join(near), figures))
    if settings.limits.calls_per_day < 2:
        return Finding("caps", None, "A day with a model takes two calls. Raise limits.calls-per-day.")
    return Finding("caps", True, "Spent: %s." % figures)


def _try_out(name, stage, client, calls):
    # type: (str, str, Client, Calls) -> Finding
    started = time.time()
    try:
        reply = calls.ask(stage, _PROMPT, _SCHEMA)
    except ModelFault as fault:
        return Finding(name, False, "%s" % fault)
    text = "%s answered in %s s through the %s API, with %d tokens in and %d out." % (
        reply.model or "The model",
        number(time.time() - started, 1),
        client.api(),
        reply.input_tokens,
        reply.output_tokens,
    )
    if is_cut_off(reply.finish_reason):
        return Finding(
            name, False, "%s It was cut off. Raise %s." % (text, client.profile.name_of("max-output-tokens"))
        )
    if not _is_as_asked(reply.text):
        return Finding(name, None, text + " It did not give the JSON that was asked for, so try a stronger model.")
    return Finding(name, True, text)


def _is_as_asked(reply):
    # type: (str) -> bool
    try:
        return read_object(reply, "ready") is not None
    except ModelFault:
        return False


def _remembered(changes):
    # type: (AbstractSet[Change]) -> List[str]
    told = ", and ".join(sorted(it.told for it in changes))
    return ["As this server called for earlier, %s. Delete %s to try afresh." % (told, ADAPTATIONS)] if told else []


def _warnings(client):
    # type: (Client) -> List[str]
    profile, warnings = client.profile, []
    if profile.address.is_local:
        return []
    if not (client.input_price or client.output_price):
        prices = (profile.name_of("input-price"), profile.name_of("output-price"))
        warnings.append("No prices are set, so only the caps on tokens hold. Set %s and %s." % prices)
    if profile.api_key and profile.address.shown.startswith("http://"):
        warnings.append("The key travels unencrypted. Start %s with https://." % profile.name_of("url"))
    return warnings


def public(text, home):
    # type: (str, Optional[str]) -> str
    """Without what a path or a URL's query would give away."""
    folders = [(os.path.abspath(home), "")] if home else []  # type: List[Tuple[Any, str]]
    for folder, short in folders + [(os.path.expanduser("~"), "~" + os.sep)]:
        path = folder.decode("utf-8", "replace") if isinstance(folder, bytes) else folder
        text = text.replace(path + os.sep, short) if path.strip(os.sep) else text
    return plain(re.sub(r"(://[^\s?]*)\?\S*", r"\1", text))
