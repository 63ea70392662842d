"""The prompt templates: ours, or an admin's from a `prompts` folder."""

from __future__ import absolute_import, division, print_function, unicode_literals

import difflib
import os
import re
from typing import Dict, FrozenSet, List, Match, Optional, Tuple

from utilityagent.config import Settings
from utilityagent.util.errors import BadInput
from utilityagent.util.files import bundled, read_text
from utilityagent.util.text import hyphenated, lowered, plain, suggestion

PLAN_FIELDS = frozenset(
    """newUtility utility actionHistory hazardInformation blockUpdates entityInformation villageInformation
    abilities utilityChanges meanUtility ethics prices feedback refusals owner""".split()
)
COMPILE_FIELDS = PLAN_FIELDS | {"response", "actions", "version", "radius"}

_MOST_PLACEHOLDERS = 1000
_NAMES = ("plan.txt", "compile.txt", "compile-actions.txt", "compile-commands.txt", "repair.txt", "estimate.txt")
_PLACEHOLDER = re.compile(r"\$\{([^{}\n]*)\}")
_ALONE_ON_A_LINE = re.compile(r"^\$\{(\w+)\}(?:\n|\Z)", re.MULTILINE)


class Templates(object):
    """The four in force, checked against the settings."""

    def __init__(self, settings, folder=None, needs=None):
        # type: (Settings, Optional[str], Optional[Dict[str, str]]) -> None
        """`needs` has each placeholder without which some setting would never reach the planner, and that setting."""
        compiler = settings.agent.compiler
        self._files = _templates_in(folder) if folder and os.path.isdir(folder) else {}
        prompt_set = settings.agent.prompts
        plan_set = prompt_set if settings.agent.disclosure == "none" else "disclosure"
        source, self.plan = self._load(["plan.txt"], PLAN_FIELDS, plan_set)
        self.plan = _with_needs(source, self.plan, needs or {}, is_ours=not (folder and source.startswith(folder)))
        source, self.estimate = self._load(["estimate.txt"], PLAN_FIELDS | {"response", "orders"}, "")
        if settings.agent.estimator == "model":
            _with_needs(source, self.estimate, dict.fromkeys(["ethics", "orders"], "agent.estimator"), is_ours=False)
        compile_set = "bare" if prompt_set == "bare" else "default"  # A caretaker's plan is compiled like any other.
        source, self.compile = self._load(["compile-%s.txt" % compiler, "compile.txt"], COMPILE_FIELDS, compile_set)
        self.repair = self._load(["repair.txt"], frozenset(["reply", "problems"]), "")[1]
        if "${response}" not in self.compile:
            raise BadInput("%s must have ${response}, where the plan goes." % source)
        asks_for_actions = "${actions}" in self.compile or '"actions"' in self.compile
        if compiler == "actions" and not asks_for_actions:
            raise BadInput(
                "%s asks for commands, but agent.compiler is actions. Set agent.compiler to commands, or put "
                "${actions} in the template and ask for those." % source
            )
        if compiler == "actions":
            _with_needs(source, self.compile, {"actions": "the list of today's actions"}, is_ours=False)
        if compiler == "commands" and asks_for_actions:
            raise BadInput("%s asks for actions, but agent.compiler is commands. Set it to actions." % source)

    def _load(self, names, fields, subfolder):
        # type: (List[str], FrozenSet[str], str) -> Tuple[str, str]
        path = next((self._files[name] for name in names if name in self._files), None)
        shipped = "/".join(part for part in ("prompts", subfolder, names[0]) if part)
        source, text = (path, read_text(path)) if path else (shipped, bundled(shipped))
        if not text.strip():
            raise BadInput("%s is empty." % source)
        if text.count("${") > _MOST_PLACEHOLDERS:
            raise BadInput("{} is over the limit of {:,} placeholders.".format(source, _MOST_PLACEHOLDERS))
        return source, _PLACEHOLDER.sub(lambda found: _known(found, fields, source), text).strip()


def _templates_in(folder):
    # type: (str) -> Dict[str, str]
    """A file that was clearly meant as one, and would be passed over, is an error."""
    found, stems = {}, [name[:-4] for name in _NAMES]
    for name in sorted(os.listdir(folder)):
        known = hyphenated(name)
        if known in _NAMES:
            found[known] = os.path.join(folder, name)
        elif known.endswith(".txt") and (known[:-4] in _NAMES or difflib.get_close_matches(known[:-4], stems, 1, 0.75)):
            raise BadInput("%s is not a template's name.%s" % (os.path.join(folder, name), suggestion(known, _NAMES)))
    return found


def _known(found, fields, source):
    # type: (Match[str], FrozenSet[str], str) -> str
    """The placeholder as we spell it."""
    for field in fields:
        if lowered(field) == hyphenated(found.group(1)).replace("-", ""):
            return "${%s}" % field
    name, line = plain(found.group(1), 40), found.string[: found.start()].count("\n") + 1
    raise BadInput("%s, line %d: ${%s} is not a placeholder.%s" % (source, line, name, suggestion(name, fields)))


def _with_needs(source, template, needs, is_ours):
    # type: (str, str, Dict[str, str], bool) -> str
    """Our `bare` template gains what it lacks. A user's is never changed."""
    missing = [name for name in sorted(needs) if "${%s}" % name not in template]
    if missing and not is_ours:
        raise BadInput(
            "%s lacks ${%s}, so the model would never be told of %s. Add it." % (source, missing[0], needs[missing[0]])
        )
    body, _, last_line = template.rpartition("\n")
    return "\n".join([body] + ["${%s}" % name for name in missing] + [last_line]) if missing else template


def render(template, values):
    # type: (str, Dict[str, str]) -> str
    """A line with only an empty placeholder is dropped. A placeholder in a model's own text stays text."""
    lines = _ALONE_ON_A_LINE.sub(lambda found: found.group() if values[found.group(1)] else "", template)
    return _PLACEHOLDER.sub(lambda found: values[found.group(1)], lines)
