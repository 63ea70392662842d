"""The prompt templates: ours, or an admin's from a `prompts` folder."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import re
from typing import Dict, FrozenSet, List, Optional, Tuple

from utilityagent.errors import BadInput
from utilityagent.files import bundled, read_text
from utilityagent.settings import Settings
from utilityagent.text import plain, suggestion

PLAN_FIELDS = frozenset(
    """newUtility utility actionHistory hazardInformation blockUpdates entityInformation villageInformation
    abilities utilityChanges meanUtility""".split()
)
COMPILE_FIELDS = PLAN_FIELDS | {"response", "actions", "version", "radius"}

_PLACEHOLDER = re.compile(r"\$\{([^{}\n]*)\}")


class Templates(object):
    def __init__(self, settings, folder=None):
        # type: (Settings, Optional[str]) -> None
        compiler = settings["agent.compiler"]
        self._folder = folder
        self._set = settings["agent.prompts"]
        self.plan = self._load(["plan.txt"], PLAN_FIELDS)[1]
        source, self.compile = self._load(["compile-%s.txt" % compiler, "compile.txt"], COMPILE_FIELDS)
        self.repair = self._load(["repair.txt"], frozenset(["reply", "problems"]), "")[1]
        if "${response}" not in self.compile:
            raise BadInput("%s must have ${response}, where the plan goes." % source)
        asks_for_actions = "${actions}" in self.compile or '"actions"' in self.compile
        if compiler == "actions" and not asks_for_actions:
            raise BadInput(
                "%s asks for commands, but agent.compiler is actions. Set agent.compiler to commands, or put "
                "${actions} in the template and ask for those." % source
            )
        if compiler == "commands" and asks_for_actions:
            raise BadInput("%s asks for actions, but agent.compiler is commands. Set it to actions." % source)

    def _load(self, names, fields, subfolder=None):
        # type: (List[str], FrozenSet[str], Optional[str]) -> Tuple[str, str]
        paths = [os.path.join(self._folder, name) for name in names] if self._folder else []
        path = next((path for path in paths if os.path.isfile(path)), None)
        shipped = "/".join(
            part for part in ("prompts", self._set if subfolder is None else subfolder, names[0]) if part
        )
        source, text = (path, read_text(path)) if path else (shipped, bundled(shipped))
        if not text.strip():
            raise BadInput("%s is empty." % source)
        for found in _PLACEHOLDER.finditer(text):
            name = found.group(1)
            if name not in fields:
                line = text[: found.start()].count("\n") + 1
                raise BadInput(
                    "%s, line %d: ${%s} is not a placeholder.%s"
                    % (source, line, plain(name, 40), suggestion(name, fields))
                )
        return source, text.strip()


def render(template, values):
    # type: (str, Dict[str, str]) -> str
    """One pass, so a placeholder in a model's own text stays text."""
    return _PLACEHOLDER.sub(lambda found: values[found.group(1)], template)
