"""Checks the setup, and makes one small call to each model. Its lines are fit to paste into a public bug report."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import re
import time
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional

from utilityagent.calls import Calls
from utilityagent.errors import BadInput, ModelFault
from utilityagent.extensions import Catalog, extension_files
from utilityagent.metering import MeteredModels
from utilityagent.replies import CUT_OFF, is_cut_off, read_object
from utilityagent.schemas import closed_object
from utilityagent.settings import Settings
from utilityagent.setup import Setup
from utilityagent.spending import Ledger, caps_in
from utilityagent.text import counted, number, plain

Finding = NamedTuple("Finding", [("name", str), ("passed", Optional[bool]), ("text", str)])
"""`passed` is None for a warning, or for a check that was skipped."""

_MARKS = {True: "ok", False: "FAILED", None: "note"}
_PROMPT = 'Reply with this JSON and nothing else: {"ready": true}'
_SCHEMA = closed_object([("ready", {"type": "boolean"})])


def line(finding):
    # type: (Finding) -> str
    return "[%s] %s: %s" % (_MARKS[finding.passed], finding.name, _public(finding.text, None))


def check_setup(load, version, home, ledger, is_stopped):
    # type: (Callable[[], Settings], str, Optional[str], Ledger, Callable[[], bool]) -> Iterator[Finding]
    """`version` is the game's, and `home` is the folder of config.yml."""
    for finding in _findings(load, version, home, ledger, is_stopped):
        yield finding._replace(text=_public(finding.text, home))


def _findings(load, version, home, ledger, is_stopped):
    # type: (Callable[[], Settings], str, Optional[str], Ledger, Callable[[], bool]) -> Iterator[Finding]
    checking = "settings"
    try:
        settings = load()
        yield Finding(checking, True, "Every key is known, and every value is in range.")
        checking = "extensions"
        files = extension_files(settings, home)
        Catalog(files)
        yield Finding(checking, True, "Loaded %s." % counted(len(files), "file") if files else "There are none.")
        checking = "agent and prompts"
        setup = Setup(settings, version, home)
        chosen = (setup.planner.name, settings["ethics.framework"])
        yield Finding(checking, True, "The %s planner, under %s ethics. The prompts can be used." % chosen)
        checking = "caps"
        yield _check_caps(settings, ledger)
        checking = "model"
        if not setup.needs_model and not settings["model.url"]:
            yield Finding(checking, None, "No call was made: no model is set up, and these settings need none.")
            return
        models = MeteredModels(settings, ledger, caps_in(settings), is_stopped)
        yield _try_out("model", "plan", models, settings, is_stopped)
        if models.compiling.name != models.planning.name:
            yield _try_out("compile-model", "compile", models, settings, is_stopped)
    except BadInput as problem:
        yield Finding(checking, False, "%s Nothing further was checked." % problem)


def _check_caps(settings, ledger):
    # type: (Settings, Ledger) -> Finding
    today, in_all = ledger.today(), ledger.in_all()
    used = [(cap, getattr(today if cap.is_daily else in_all, cap.unit)) for cap in caps_in(settings)]
    figures = "; ".join("%s of %s (%s)" % (number(spent, 4), number(cap.most, 4), cap.setting) for cap, spent in used)
    return Finding("caps", True, "Spent: %s." % figures)


def _try_out(name, stage, models, settings, is_stopped):
    # type: (str, str, MeteredModels, Settings, Callable[[], bool]) -> Finding
    records = []  # type: List[Dict[str, Any]]
    calls = Calls(models.send, settings, lambda _, **record: records.append(record), is_stopped)
    started = time.time()
    try:
        reply = calls.ask(stage, _PROMPT, _SCHEMA)
        if is_cut_off(reply.finish_reason):
            raise ModelFault(CUT_OFF)
        is_json = read_object(reply.text, "ready") is not None
    except ModelFault as fault:
        return Finding(name, False, "%s" % fault)
    figures = (reply.model or "It", number(time.time() - started, 1), reply.input_tokens, reply.output_tokens)
    text = "%s answered in %s s, with %d tokens in and %d out." % figures
    if not is_json:
        return Finding(name, None, text + " It did not give the JSON that was asked for, so try a stronger model.")
    return Finding(name, True, text)


def _public(text, home):
    # type: (str, Optional[str]) -> str
    """Without what a path or a URL's query would give away."""
    folders = [(os.path.abspath(home), "")] if home else []
    for folder, short in folders + [(os.path.expanduser("~"), "~" + os.sep)]:
        text = text.replace(folder + os.sep, short)
    return plain(re.sub(r"(://[^\s?]*)\?\S*", r"\1", text))
